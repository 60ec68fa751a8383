"""A programme's data file has the shape of these classes. Every `when` is a list of conditions that must all hold."""

from dataclasses import dataclass, field
from enum import StrEnum

from stridewatch.domain.programme.facts import Line

When = tuple[str, ...]
Lines = tuple[str | Line, ...]


class AnswerKind(StrEnum):
    CHOICE = "choice"
    CHOICES = "choices"  # one or more. The last of those offered means none, and yields to any other.
    COUNT = "count"
    NUMBER = "number"
    KM = "km"  # miles are taken too
    KMH = "kmh"
    TIME = "time"
    TEXT = "text"


@dataclass(frozen=True, slots=True)
class Question:
    name: str
    ask: str
    kind: AnswerKind = AnswerKind.CHOICE
    choices: tuple[str, ...] = ("yes", "no")
    range: tuple[float, float] = (0, 1000)  # for a time, the hours that need no am, pm or leading zero
    when: When = ()
    optional: bool = False
    means: dict[str, dict[str, str]] = field(default_factory=dict)  # what a choice tells without being asked


@dataclass(frozen=True, slots=True)
class Gate:
    """A gate warns whoever meets its conditions, and may hold them back."""

    when: When
    text: str
    first_do: str = ""  # where this is given there are no sessions, and it is the next step


@dataclass(frozen=True, slots=True)
class Stage:
    """A stage is one step of the ladder. Of several with one id, the first that applies is taken."""

    id: str
    name: str
    drill: str
    signal: str  # what shows that the step is learnt
    when: When = ()
    done_when: When = ()  # the opening check shows it done
    is_check: bool = False  # a check of equipment is no session, and nobody steps back to it
    mistake: str = ""
    drills: tuple[str, ...] = ()  # they make up a session plan, and this stage's own comes last
    play: str = ""
    safety: tuple[str, ...] = ()
    least_feeling: int = 3  # out of 5; at 0 the feeling is not asked for
    passes: int = 1  # sessions in a row that meet the signal
    apart_days: int = 1  # between two passes
    needs_a_day_off: bool = False  # before a pass
    weeks: int = 0  # full weeks in a row, which take the place of passes
    days_a_week: str = ""  # the name of the fact that says how many days make a week full
    travels_on: tuple[str, ...] = ()  # weekdays on which it takes the journey, and so the forecast


@dataclass(frozen=True, slots=True)
class SessionShape:
    """A session is divided in shares of the minutes that the person has."""

    warm_up: str
    cool_down: str
    shares: tuple[int, int, int, int]  # warm-up, all drills, play, cool-down
    two_drills_below_min: int


@dataclass(frozen=True, slots=True)
class Journey:
    """A journey needs the facts km, speed_kmh, arrive and go_home, and adds distance, ride_min and leave."""

    spare_min: int
    weather: tuple[Gate, ...]  # on lowest_c, highest_c, gust_kmh, rain, thunder and dark


@dataclass(frozen=True, slots=True)
class Criterion:
    question: Question
    weight: int
    two_points: str  # a condition on the answer
    one_point: str  # likewise
    scale: tuple[str, str, str]  # what earns two points, one and none, in words
    breaks_ties: bool = False


@dataclass(frozen=True, slots=True)
class RouteRules:
    criteria: tuple[Criterion, ...]
    vetoes: tuple[Line, ...]
    grades: tuple[tuple[int, str], ...]  # the least score for each, the best first
    if_vetoed: str
    example: str


class Shown(StrEnum):
    """These parts of a guide are worked out for the person."""

    ANSWERS = "answers"
    LADDER = "ladder"
    ROUTES = "routes"
    SESSIONS = "sessions"
    SAFETY = "safety"
    LOG = "log"


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    when: When = ()
    text: Lines = ()
    items: Lines = ()
    table: tuple[tuple[str, ...], ...] = ()  # the first row names the columns
    shows: Shown | None = None
    answers: tuple[str, ...] = ()  # the questions that it shows


@dataclass(frozen=True, slots=True)
class Programme:
    name: str
    title: str
    short: str  # leads the note's title
    sports: tuple[str, ...]  # whose recordings are attempts
    questions: tuple[Question, ...]
    stages: tuple[Stage, ...]
    guide: tuple[Section, ...]
    safety: Lines  # said with every session
    log_columns: tuple[str, ...]
    encouragement: dict[str, str]  # for each kind of move
    after_a_fright: str
    after_the_goal: str
    conflicts: tuple[Line, ...] = ()
    gates: tuple[Gate, ...] = ()
    stuck_after: int = 0  # sessions without a new step
    if_stuck: str = ""
    session: SessionShape | None = None
    journey: Journey | None = None
    routes: RouteRules | None = None
