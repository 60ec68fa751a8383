"""A coach's athletes, and the roster of who needs attention."""

from collections.abc import Sequence

from stridewatch.domain.core.wording import count, day_name, plain, whole_name
from stridewatch.domain.squad.member import Member
from stridewatch.domain.squad.roster import Need, Roster, RosterLine
from stridewatch.domain.training.history import GARMIN_CREDIT
from stridewatch.providers.files.tables.values import as_csv
from stridewatch.worker.usecases.squad import Coached
from stridewatch.worker.views.blocks import Block, Bullets, Heading, Table
from stridewatch.worker.views.documents import Document

LONGEST_QUOTE = 200  # characters
ROSTER_COLUMNS = ("id", "name", "need", "new", "reasons")


def coached_document(coached: Coached) -> Document:
    return {"id": coached.id, "name": coached.name, "added": coached.is_added}


def coached_report(coached: Sequence[Coached], were_added: bool) -> list[Block]:
    rows = [(one.id, one.name, "yes" if one.is_added else "") for one in coached]
    hint = "" if were_added else " --add adds them."
    return [Table(("Id", "Name", "Added"), rows), f"{count(len(coached), 'athlete')}.{hint}"]


def member_document(member: Member) -> Document:
    return {
        "id": member.id,
        "name": member.name,
        "write_notes": member.write_notes,
        "share_plan": member.share_plan,
        "cards": member.cards,
        "settings": member.settings,
        "signed_in": bool(member.access_token),
    }


def members_report(members: Sequence[Member]) -> list[Block]:
    if not members:
        return ["There are none. `athletes discover` finds them."]
    return [Table(("Id", "Name", "Notes", "Criticism to", "Settings"), [_member_row(member) for member in members])]


def roster_document(roster: Roster) -> list[Document]:
    return [
        {
            "id": line.id,
            "name": line.name,
            "need": _need(line),
            "new": line.is_new,
            "reasons": line.reasons,
            "wrote": [{"day": memo.day, "text": memo.text} for memo in line.wrote],
            "races": [{"day": race.day, "name": race.name} for race in line.races],
        }
        for line in roster.lines
    ]


def roster_csv(roster: Roster) -> str:
    return as_csv([ROSTER_COLUMNS, *(_roster_row(line) for line in roster.lines)])


def roster_report(roster: Roster) -> list[Block]:
    attention, no_data, fine = roster.needing_attention, roster.having(Need.NO_DATA), roster.having(Need.FINE)
    rows = [_roster_row(line) for line in roster.lines if line.need is not Need.FINE or line.reasons]
    blocks: list[Block] = [
        Heading(f"Need attention: {len(attention)}. No data: {len(no_data)}. Fine: {len(fine)}."),
        Table([name.capitalize() for name in ROSTER_COLUMNS], rows),
    ]
    wrote = [
        f"{line.name or line.id}, {day_name(memo.day)}: {plain(memo.text, LONGEST_QUOTE)}"
        for line in roster.lines
        for memo in line.wrote
    ]
    races = [
        f"{day_name(race.day)}: {line.name or line.id}, {whole_name(race.name, 'a race')}"
        for line, race in roster.races
    ]
    for title, items in (("What they wrote", wrote), ("Racing soon", races)):
        if items:
            blocks += [Heading(title), Bullets(items)]
    if roster.has_garmin_data:
        blocks.append(GARMIN_CREDIT)
    return blocks


def _member_row(member: Member) -> tuple[str, ...]:
    notes = "on" if member.write_notes else "off"
    criticism_to = "athlete" if member.share_plan else "you"
    settings = " ".join(f"{name}={value}" for name, value in member.settings.items())
    return member.id, member.name, notes, criticism_to, settings


def _roster_row(line: RosterLine) -> tuple[str, ...]:
    return line.id, line.name, _need(line), "new" if line.is_new else "", " ".join(line.reasons)


def _need(line: RosterLine) -> str:
    return line.need.name.lower().replace("_", " ")
