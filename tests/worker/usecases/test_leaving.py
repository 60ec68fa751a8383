"""What `erase` and `athletes remove` leave in the home folder."""

from tests.beginners import SWIMMER, options


def guides(world):
    return sorted(path.name for path in (world.home / "guides").iterdir())


def start_swimming(cli, *whose):
    assert cli.now("programme", "start", "swim", *options(SWIMMER), *whose).code == 0


def test_erase_removes_the_guides_and_the_feed_from_before_the_account_too(world, cli):
    cli.set(intervals={"api_key": None})
    start_swimming(cli)
    cli.now("sync")
    cli.connect(world)
    cli.now("sync")
    cli.now("programme", "guide")
    assert (guides(world), (world.home / "notes.ics").exists()) == (["i100001-swim.html", "local-swim.html"], True)
    assert cli.now("erase", "--yes", "--notes").code == 0
    assert (guides(world), (world.home / "notes.ics").exists()) == ([], False)


def test_removing_a_member_removes_their_guide_and_nobody_elses(world, cli):
    members = [world.sandbox.add_account().id for _ in range(2)]
    world.account.coaches = members
    cli("athletes", "discover", "--add")
    cli.now("sync", "--all")
    for member in members:
        start_swimming(cli, "--athlete", member)
    assert cli("athletes", "remove", members[0], "--yes").code == 0
    assert guides(world) == [f"{members[1]}-swim.html"]


def test_a_file_of_the_users_at_the_feeds_address_is_never_removed(world, cli):
    cli.now("sync")
    (world.home / "notes.ics").write_text("BEGIN:VCALENDAR\nPRODID:someone else\nEND:VCALENDAR\n")
    assert cli.now("erase", "--yes", "--notes").code == 0
    assert (world.home / "notes.ics").exists()
