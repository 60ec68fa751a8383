import sys
from dataclasses import replace
from datetime import date
from typing import Annotated

import typer

from stridewatch.domain.core.wording import count, plain
from stridewatch.domain.errors import InputError
from stridewatch.domain.squad.member import Member
from stridewatch.domain.training.athlete import Profile
from stridewatch.storage.athletes import Account
from stridewatch.worker.commands.opening import between_cycles, open_runtime
from stridewatch.worker.commands.options import AsJson, confirmed
from stridewatch.worker.cycle import wall_clock
from stridewatch.worker.load_settings import member_settings
from stridewatch.worker.pull.strava_cache import erase_cached
from stridewatch.worker.runtime import Runtime
from stridewatch.worker.settings import AthleteSettings
from stridewatch.worker.views.blocks import Table
from stridewatch.worker.views.output import print_json, show

app = typer.Typer(no_args_is_help=True, help="The athletes of a coach or a club.")
Id = Annotated[str, typer.Argument(metavar="ID", help="As at Intervals.icu, such as i123456.")]
OwnKey = Annotated[bool, typer.Option("--own-key", help="Ask for their own API key, in place of yours.")]
Name = Annotated[str | None, typer.Option("--name")]


@app.command()
def add(athlete_id: Id, name: Name = None, own_key: OwnKey = False) -> None:
    """Add an athlete. Nothing is written for them until `athletes set ID --write`."""
    with open_runtime() as runtime:
        key = _asked_key() if own_key else ""
        profile = runtime.intervals(member_settings(runtime.settings, Member(athlete_id, key)), athlete_id).profile()
        if runtime.members.by_id(profile.id):
            raise InputError(f"{profile.id} is added already. `stridewatch athletes set` changes them.")
        _enrol(runtime, profile, Member(profile.id, key, name or ""))
    show([f"Added {profile.id}. Cycles only preview until `stridewatch athletes set {profile.id} --write`."])


@app.command()
def discover(
    add_them: Annotated[bool, typer.Option("--add", help="Add those who are new.")] = False, as_json: AsJson = False
) -> None:
    """List the athletes that your key coaches."""
    with open_runtime() as runtime:
        as_coach = member_settings(runtime.settings, Member("0"))
        found, known = runtime.intervals(as_coach, "0").coached(), set(runtime.members.ids())
        for profile, name in found if add_them else ():
            if profile.id not in known:
                _enrol(runtime, profile, Member(profile.id, name=name))
    rows = [{"id": profile.id, "name": name, "added": add_them or profile.id in known} for profile, name in found]
    if as_json:
        print_json(rows)
    else:
        table = Table(
            ("Id", "Name", "Added"),
            [(profile.id, name, "yes" if add_them or profile.id in known else "") for profile, name in found],
        )
        show([table, f"{count(len(found), 'athlete')}.{'' if add_them else ' --add adds them.'}"])


@app.command("list")
def list_them(as_json: AsJson = False) -> None:
    """List the athletes, with their permissions and settings."""
    with open_runtime() as runtime:
        members = list(filter(None, map(runtime.members.by_id, runtime.members.ids())))
    if as_json:
        print_json(
            [
                {name: getattr(m, name) for name in ("id", "name", "write_notes", "share_plan", "cards", "settings")}
                for m in members
            ]
        )
        return
    rows = [
        (
            m.id,
            m.name,
            "on" if m.write_notes else "off",
            "athlete" if m.share_plan else "you",
            " ".join(map("=".join, m.settings.items())),
        )
        for m in members
    ]
    show(
        [
            Table(("Id", "Name", "Notes", "Criticism to", "Settings"), rows)
            if rows
            else "There are none. `athletes discover` finds them."
        ]
    )


@app.command("set")
def set_them(
    athlete_id: Id,
    settings: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME=VALUE]...", help="As units=mi; an empty value clears it.")
    ] = None,
    write: Annotated[bool | None, typer.Option("--write/--no-write", help="Whether notes are written.")] = None,
    share_plan: Annotated[
        bool | None, typer.Option("--share-plan/--no-share-plan", help="Whether they see plan findings.")
    ] = None,
    cards: Annotated[bool | None, typer.Option("--cards/--no-cards", help="Whether they see race cards.")] = None,
    name: Name = None,
    own_key: OwnKey = False,
) -> None:
    """Change an athlete's permissions, key, or any of the athlete settings and health_notes."""
    typed = {pair.partition("=")[0].lower().replace("-", "_"): pair.partition("=")[2] for pair in settings or ()}
    if unknown := next(iter(typed.keys() - (known := {*AthleteSettings.model_fields, "health_notes"})), None):
        raise InputError(
            f"{plain(unknown)} is not a setting of an athlete. Use NAME=VALUE with one of {', '.join(sorted(known))}."
        )
    with open_runtime() as runtime:
        member = _member(runtime, athlete_id)
        member = replace(
            member,
            api_key=_asked_key() if own_key else member.api_key,
            name=member.name if name is None else name,
            write_notes=member.write_notes if write is None else write,
            share_plan=member.share_plan if share_plan is None else share_plan,
            cards=member.cards if cards is None else cards,
            settings={setting: value for setting, value in (member.settings | typed).items() if value},
        )
        member_settings(runtime.settings, member)  # so that a bad value is refused now
        runtime.members.save(member)
    show([f"Changed {member.id}."])


@app.command()
def remove(athlete_id: Id, yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")] = False) -> None:
    """Remove an athlete and all their stored data. `export` and `notes remove` with --athlete come first."""
    with open_runtime() as runtime:
        member = _member(runtime, athlete_id)
        if not (yes or confirmed(f"Remove {member.id} and all their stored data?")):
            raise InputError("Nothing was removed. Answer y, or add --yes.")
        with between_cycles(runtime.store(member.id)):
            runtime.athletes.erase(member.id)
    show([f"Removed {athlete_id}. Any notes of ours stay on their calendar."])


def _enrol(runtime: Runtime, profile: Profile, member: Member) -> None:
    runtime.database.sealer.sealed("")  # a missing secret key stops this before anything is stored
    # The first cycle reads the whole profile.
    runtime.athletes.save(Account(profile, date.min), login=None)
    runtime.members.save(member)
    # Strava's data is for the athlete's eyes alone.
    erase_cached(runtime.store(profile.id), date.max, wall_clock().date())


def _member(runtime: Runtime, athlete_id: str) -> Member:
    if (member := runtime.members.by_id(athlete_id)) is None:
        raise InputError(f"There is no athlete {plain(athlete_id)}. `stridewatch athletes list` shows them.")
    return member


def _asked_key() -> str:
    return str(typer.prompt("Their Intervals.icu API key", hide_input=sys.stdin.isatty())).strip()
