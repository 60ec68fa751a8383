"""A coach's one push of the day, and the one that cannot wait. They say who, and leave the why to the roster."""

from datetime import date

from stridewatch.domain.core.days import WEEK
from stridewatch.domain.core.wording import count, listed, plain
from stridewatch.domain.health.level import Health, HealthLevel
from stridewatch.domain.notes.pushes import Push
from stridewatch.domain.squad.member import Member
from stridewatch.domain.squad.roster import Need, Roster

MOST_NAMED = 5


def digest_key(today: date) -> str:
    return f"digest {today}"


def about_an_emergency(member: Member, health: Health) -> list[Push]:
    if health.level is not HealthLevel.EMERGENCY:
        return []
    title = f"Urgent: get in touch with {plain(member.name) or 'one of your athletes'}"
    return [Push(f"emergency {member.id} {health.since}", title, "Your roster has the reason.", is_urgent=True)]


def digest(roster: Roster, today: date) -> Push:
    needy, unknown = roster.needing_attention, roster.having(Need.NO_DATA)
    names = [plain(line.name) or "one without a name" for line in needy[:MOST_NAMED]]
    if more := len(needy) - len(names):
        names.append(f"{more} more")
    racing = {line.id for line, race in roster.races if race.day - today < WEEK}
    sentences = [
        f"Look at {listed(names)}." if names else None,
        f"Fine: {len(roster.having(Need.FINE))}.",
        f"No data: {len(unknown)}." if unknown else None,
        f"Racing within a week: {len(racing)}." if racing else None,
    ]
    if needy:
        title = f"Squad: {count(len(needy), 'athlete needs', 'athletes need')} you"
    else:
        title = f"Squad: no data for {len(unknown)}" if unknown else "Squad: nobody needs you today"
    return Push(digest_key(today), title, " ".join(filter(None, sentences)))
