"""The secret addresses at which `serve` offers an athlete's pages."""

from dataclasses import dataclass
from hmac import compare_digest
from secrets import token_urlsafe

from stridewatch.domain.errors import InputError
from stridewatch.providers.files.feed import NotesFeed
from stridewatch.storage.links import OPERATOR, Links
from stridewatch.storage.members import Members
from stridewatch.worker.accounts.lookup import has_an_owner, stored_person
from stridewatch.worker.accounts.parts import lives_by_files
from stridewatch.worker.runtime import Runtime

TOKEN_BYTES = 24
_STATE = "page token"


@dataclass(frozen=True, slots=True)
class Access:
    home_token: str  # it signs a browser in
    read_only_token: str | None = None  # only the install's own athlete has one
    has_a_feed: bool = False


def page_access(runtime: Runtime, athlete_id: str | None, renew: bool = False) -> Access:
    is_only_a_coach = athlete_id is None and Members(runtime.database).exist() and not has_an_owner(runtime)
    person = None if is_only_a_coach else stored_person(runtime, athlete_id)
    links = Links(runtime.database)
    holder = person.athlete.id if person and person.is_member else OPERATOR
    if renew:
        links.revoke(holder)
    if person is None or person.is_member:
        return Access(links.token_of(holder))
    token = person.store.state(_STATE, str)
    if token is None or renew:
        token = token_urlsafe(TOKEN_BYTES)
        person.store.save_state(_STATE, token)
    return Access(links.token_of(holder), token, has_a_feed=lives_by_files(person))


def holder_of(runtime: Runtime, athlete_id: str | None, token: str) -> str | None:
    """Gives the id of the athlete whose pages that token opens, or None if it opens none."""
    person = stored_person(runtime, athlete_id)
    right = person.store.state(_STATE, str)
    if right and compare_digest(token.encode(errors="replace"), right.encode()):
        return person.athlete.id
    return None


def notes_feed(runtime: Runtime, athlete_id: str) -> bytes:
    person = stored_person(runtime, athlete_id)
    if not lives_by_files(person):
        raise InputError("The notes are on the Intervals.icu calendar, so there is no feed.")
    return NotesFeed(person.settings.feed_path).content()
