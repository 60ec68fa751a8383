"""Who is at the pages, whose pages they may open, and what they may do there."""

from dataclasses import dataclass

from stridewatch.domain.memory.memo import COACHS_PAGE, OWN_PAGE
from stridewatch.domain.training.athlete import Athlete
from stridewatch.storage.links import OPERATOR, Links
from stridewatch.storage.members import Members
from stridewatch.worker.accounts.lookup import person_on_record, stored_person
from stridewatch.worker.accounts.parts import lives_by_files
from stridewatch.worker.runtime import Reader, Runtime


@dataclass(frozen=True, slots=True)
class Visitor:
    own_id: str | None  # None: a coach who does not run, or an install that has read nothing yet
    is_a_member: bool = False
    has_a_squad: bool = False


@dataclass(frozen=True, slots=True)
class Seat:
    """This is a visitor's place at one athlete's pages."""

    athlete: Athlete
    name: str  # of a member
    shown: Runtime  # it serves their reads, and holds back what they may not see
    is_their_own: bool
    gets_cards: bool
    has_an_account: bool

    @property
    def may_change_the_plan(self) -> bool:
        return self.athlete.sees_findings

    @property
    def source(self) -> str:
        """It goes on record with what they enter."""
        return OWN_PAGE if self.is_their_own else COACHS_PAGE


def visitor_with(runtime: Runtime, token: str) -> Visitor | None:
    holder = Links(runtime.database).holder_of(token)
    members = Members(runtime.database)
    if holder == OPERATOR:
        person = person_on_record(runtime)
        return Visitor(person.athlete.id if person else None, has_a_squad=members.exist())
    return Visitor(holder, is_a_member=True) if holder and members.by_id(holder) else None


def seat_for(runtime: Runtime, visitor: Visitor, athlete_id: str) -> Seat | None:
    """A member reaches only their own pages, and a coach those of the whole squad."""
    is_their_own = athlete_id == visitor.own_id
    if not (is_their_own or (visitor.has_a_squad and athlete_id.isprintable())):
        return None
    member = Members(runtime.database).by_id(athlete_id)
    if not (is_their_own or member):
        return None
    shown = runtime.read_by(Reader.MEMBER) if visitor.is_a_member else runtime
    person = stored_person(shown, athlete_id)
    return Seat(
        athlete=person.athlete,
        name=(member.name or member.id) if member else "",
        shown=shown,
        is_their_own=is_their_own,
        gets_cards=person.athlete.gets_cards or not visitor.is_a_member,
        has_an_account=not lives_by_files(person),
    )
