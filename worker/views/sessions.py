"""This report lists sessions, with the recordings that were merged into each and why."""

from collections.abc import Mapping

from stridewatch.domain.ability.effort import Effort
from stridewatch.domain.core.units import Units
from stridewatch.domain.core.wording import day_name, duration
from stridewatch.domain.training.history import GARMIN_CREDIT
from stridewatch.domain.training.reconcile.sessions import Doubt, Reconciled
from stridewatch.domain.training.session import Session
from stridewatch.worker.views.blocks import Block, Bullets, Heading, Table


def sessions_report(found: Reconciled, units: Units, efforts: Mapping[str, Effort | None] | None = None) -> list[Block]:
    if not found.sessions:
        return ["No sessions are stored for those days. `stridewatch sync --since DATE` reads further back."]
    columns = ("Start", "Sport", ">Distance", ">Time", ">Load", "Recordings")
    blocks: list[Block] = [
        Table(columns, [_row(session, units, (efforts or {}).get(session.ref)) for session in found.sessions])
    ]
    if found.doubts:
        blocks += [Heading("Open questions"), Bullets([doubt_question(doubt) for doubt in found.doubts])]
    if any(session.from_garmin for session in found.sessions):
        blocks.append(GARMIN_CREDIT)
    return blocks


def doubt_question(doubt: Doubt) -> str:
    return (
        f"{day_name(doubt.day)}: one session or two? Both count for now, although {doubt.why}. "
        f"Settle it with `stridewatch sessions merge {doubt.one} {doubt.other}`, or with split."
    )


def _row(session: Session, units: Units, effort: Effort | None) -> tuple[str, ...]:
    recordings = list(session.recordings)
    if session.reasons or session.flaws:
        recordings.append(f"({session.reason})")
    return (
        f"{session.start_local:%Y-%m-%d %H:%M}",
        "\n".join(filter(None, [session.sport or f"unread ({session.unread})", effort])),
        units.distance(session.distance_m) if session.distance_m else "",
        duration(session.moving_s) if session.moving_s else "",
        "" if session.load is None else f"{session.load:.0f}",
        "\n".join(recordings),
    )
