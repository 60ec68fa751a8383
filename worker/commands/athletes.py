import sys
from typing import Annotated

import typer

from stridewatch.domain.core.wording import listed
from stridewatch.domain.errors import InputError
from stridewatch.worker.commands.opening import open_runtime
from stridewatch.worker.commands.options import AsJson, Yes, confirmed
from stridewatch.worker.usecases.joining import invitation
from stridewatch.worker.usecases.squad import (
    MemberChanges,
    add_member,
    change_everyone,
    change_member,
    discover_members,
    find_member,
    list_members,
    remove_member,
)
from stridewatch.worker.views.output import print_json, show, show_code_to_scan
from stridewatch.worker.views.squad import coached_document, coached_report, member_document, members_report

app = typer.Typer(no_args_is_help=True, help="The athletes of a coach or a club.")
Id = Annotated[str, typer.Argument(metavar="ID", help="As at Intervals.icu, such as i123456.")]
OwnKey = Annotated[bool, typer.Option("--own-key", help="Ask for their own API key, in place of yours.")]
Name = Annotated[str | None, typer.Option("--name")]


@app.command()
def add(athlete_id: Id, name: Name = None, own_key: OwnKey = False) -> None:
    """Add an athlete. Nothing is written for them until `athletes set ID --write`."""
    key = _asked_key() if own_key else ""
    with open_runtime() as runtime:
        member = add_member(runtime, athlete_id, name or "", key)
    show([f"Added {member.id}. Cycles only preview until `stridewatch athletes set {member.id} --write`."])


@app.command()
def discover(
    add_them: Annotated[bool, typer.Option("--add", help="Add those who are new.")] = False, as_json: AsJson = False
) -> None:
    """List the athletes that your key coaches."""
    with open_runtime() as runtime:
        coached = discover_members(runtime, add_them)
    if as_json:
        print_json([coached_document(one) for one in coached])
    else:
        show(coached_report(coached, add_them))


@app.command()
def invite(
    base: Annotated[str, typer.Option("--base", metavar="URL", help="Where serve, or a fleet's receiver, is reached.")],
    renew: Annotated[bool, typer.Option("--renew", help="Make a new address; the old one stops working.")] = False,
) -> None:
    """Show the address at which athletes join by signing in themselves. It needs an OAuth app."""
    with open_runtime() as runtime:
        address = f"{base.rstrip('/')}/join/{invitation(runtime, renew)}"
    show([address])
    show_code_to_scan(
        address, f"Anyone who has it can join. The app must allow the redirect {base.rstrip('/')}/join/back."
    )


@app.command("list")
def list_them(as_json: AsJson = False) -> None:
    """List the athletes, with their permissions and settings."""
    with open_runtime() as runtime:
        members = list_members(runtime)
    if as_json:
        print_json([member_document(member) for member in members])
    else:
        show(members_report(members))


@app.command("set")
def set_them(
    athlete: Annotated[str | None, typer.Argument(help="An id or a name.")] = None,
    settings: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME=VALUE]...", help="As units=mi; an empty value clears it.")
    ] = None,
    for_all: Annotated[bool, typer.Option("--all", help="For every athlete, in place of one.")] = False,
    write: Annotated[bool | None, typer.Option("--write/--no-write", help="Whether notes are written.")] = None,
    share_plan: Annotated[
        bool | None, typer.Option("--share-plan/--no-share-plan", help="Whether they see plan findings.")
    ] = None,
    cards: Annotated[bool | None, typer.Option("--cards/--no-cards", help="Whether they see race cards.")] = None,
    name: Name = None,
    own_key: OwnKey = False,
) -> None:
    """Change an athlete's permissions, key, or any of the athlete settings and health_notes."""
    if for_all and athlete:  # it is the first of the settings
        settings = [athlete, *(settings or ())]
        athlete = None
    if not (for_all or athlete):
        raise InputError("Name an athlete, or give --all.")
    changes = MemberChanges(
        api_key=_asked_key() if own_key else None,
        name=name,
        write_notes=write,
        share_plan=share_plan,
        cards=cards,
        settings=dict(_setting_in(pair) for pair in settings or ()),
    )
    with open_runtime() as runtime:
        members = change_everyone(runtime, changes) if athlete is None else [change_member(runtime, athlete, changes)]
    show([f"Changed {listed(member.id for member in members)}."])


@app.command()
def remove(athlete: Annotated[str, typer.Argument(help="An id or a name.")], yes: Yes = False) -> None:
    """Remove an athlete and all their stored data. `export` and `notes remove` with --athlete come first."""
    with open_runtime() as runtime:
        member = find_member(runtime, athlete)
        if not (yes or confirmed(f"Remove {member.id} and all their stored data?")):
            raise InputError("Nothing was removed. Answer y, or add --yes.")
        remove_member(runtime, member.id)
    show([f"Removed {member.id}. Any notes of ours stay on their calendar."])


def _asked_key() -> str:
    return str(typer.prompt("Their Intervals.icu API key", hide_input=sys.stdin.isatty())).strip()


def _setting_in(pair: str) -> tuple[str, str]:
    name, _, value = pair.partition("=")
    return name.lower().replace("-", "_"), value
