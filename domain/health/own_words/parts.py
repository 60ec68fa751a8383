"""The parts that a sentence about health is made of."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from stridewatch.domain.health.symptoms import Symptom


class Region(Enum):
    """The same feeling means different things in different regions of the body."""

    LIMB = auto()
    MUSCLES = auto()  # the big groups, which are sore after any hard run
    BONE = auto()
    CHEST = auto()
    HEART = auto()
    HEAD = auto()
    THROAT = auto()


class Body(Enum):
    ACHILLES = "achilles"
    ANKLE = "ankle"
    CALF = "calf"
    FOOT = "foot"
    GROIN = "groin"
    HAMSTRING = "hamstring"
    HEEL = "heel"
    HIP = "hip"
    IT_BAND = "IT band"
    KNEE = "knee"
    SHIN = "shin"
    BACK = "back"
    LEG = "leg"
    ELSEWHERE = "elsewhere"
    MUSCLES = "muscles"
    BONE = "bone"
    CHEST = "chest"
    HEART = "heart"
    HEAD = "head"
    THROAT = "throat"

    @property
    def region(self) -> Region:
        return Region.__members__.get(self.name, Region.LIMB)

    @property
    def label(self) -> str:
        """This is what the place is called in a report. It is empty where the symptom's own name says enough."""
        return self.value if self.region is Region.LIMB and self is not Body.ELSEWHERE else ""

    @property
    def is_worth_a_question(self) -> bool:
        """Whether a runner seldom names it unless something is wrong."""
        everyday = (Body.BACK, Body.LEG, Body.ELSEWHERE)
        return self is Body.CHEST or (self.region is Region.LIMB and self not in everyday)


class Feeling(Enum):
    """A feeling becomes a symptom together with the place where it is felt."""

    PAIN = auto()
    HURT = auto()  # which is also said of a hard effort
    SORE = auto()
    TIGHT = auto()
    PRESSURE = auto()
    TROUBLE = auto()  # "playing up"
    STRAIN = auto()  # "pulled", "rolled"
    TEAR = auto()
    BREAK = auto()
    SHARP = auto()
    FLUTTER = auto()


class Cue(Enum):
    """A cue says how to take the words around it."""

    NO = auto()  # denies what follows
    OVER = auto()  # "recovered from": what follows has ended
    GONE = auto()  # what came before has ended
    GOOD = auto()
    LIKE_THIS = auto()  # "never had pain like this" is no denial
    IF = auto()
    LONG_AGO = auto()
    STILL = auto()  # brings something from long ago into the present
    ME = auto()
    SOMEONE_ELSE = auto()
    WITH = auto()  # the person who follows is only company
    ME_TOO = auto()
    WORSE = auto()
    SEVERE = auto()
    AT_NIGHT = auto()
    WARM_OR_RED = auto()  # makes a swollen calf a danger sign
    EFFORT = auto()  # explains breathlessness and hurt
    UNUSUAL = auto()  # an effort does not explain it after all
    CHILL = auto()  # explains numbness
    CLOTHING = auto()  # explains tightness
    HARMLESS = auto()  # "raises", "sleeves": explains why a part of the body is named
    IDIOM = auto()  # it only looks like a complaint, as "pain cave" does, or like a slip or a foreign word for one
    LINK = auto()  # a small word that a denial reaches across
    AND = auto()
    OR = auto()
    BUT = auto()
    COMMA = auto()
    FULL_STOP = auto()


Meaning = Symptom | Body | Feeling | Cue


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """A language's phrases for each meaning, without accents and with commas between them.

    In a phrase, `a/b` is either word, `a?` may be left out, and `a*` is any word that begins so. A phrase that ends in
    `$` does not count before what may be a noun: "a cold $" is not found in "a cold morning". The longest phrase wins.
    """

    symptoms: Mapping[str, str]  # by the symptom's name
    parts: Mapping[Body | Feeling | Cue, str]
