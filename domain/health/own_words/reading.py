"""Reads a text for what the athlete affirms of their own health, now. Its level is that of the gravest such thing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache

from stridewatch.domain.health.level import HealthLevel
from stridewatch.domain.health.own_words.claims import Claim, claim_at
from stridewatch.domain.health.own_words.clauses import REACH, Clause, clauses_in, is_a_sign, says_only
from stridewatch.domain.health.own_words.pairs import NEED_THEIR_OWN_PLACE, symptom_of
from stridewatch.domain.health.own_words.parts import Body, Cue, Feeling
from stridewatch.domain.health.symptoms import BY_NAME, SEVERE_FROM, Complaint, Symptom

LONGEST_TEXT = 5000  # characters; the rest is not read
PAIN = BY_NAME["pain"]
_DETAILS = (Feeling.SHARP, Cue.AT_NIGHT, Cue.SEVERE, Cue.WORSE, Cue.WARM_OR_RED)  # each makes a complaint graver

# Alone, these words name a symptom. In a sentence they are more often about the weather or the route.
_NAMED_BY_ONE_WORD = {"cold": "head cold", "confusion": "heat illness", "confused": "heat illness"}


@dataclass(frozen=True, slots=True)
class Mention:
    symptom: Symptom
    place: Body | None = None
    severity: int | None = None  # None is not said, as in a `Complaint`
    is_worsening: bool | None = None

    @property
    def level(self) -> HealthLevel:
        return self.complaint(date.min).level(date.min)

    @property
    def name(self) -> str:
        return self.complaint(date.min).name

    def complaint(self, day: date) -> Complaint:
        place = self.place.label if self.place else ""
        return Complaint(self.symptom.name, day, self.severity, worsening=self.is_worsening, place=place)


@dataclass(frozen=True, slots=True)
class Reading:
    mentions: tuple[Mention, ...]
    ended: tuple[Mention, ...]  # what is said to be over
    says_worse: bool  # of whatever it may be about
    is_about_health: bool  # if only to say that all is well
    is_one_plain_clause: bool  # with no word that we do not know, and none that points to another time

    @property
    def gravest(self) -> Mention | None:
        """Among equals an illness comes first, since it rules out more."""
        return max(self.mentions, key=lambda mention: (mention.level.rank, mention.symptom.is_illness), default=None)

    @property
    def concern(self) -> Mention | None:
        """This is the gravest mention, unless that is ordinary soreness or tiredness."""
        gravest = self.gravest
        return gravest if gravest and gravest.level is not HealthLevel.NORMAL else None

    @property
    def emergency(self) -> Mention | None:
        gravest = self.gravest
        return gravest if gravest and gravest.level is HealthLevel.EMERGENCY else None


@lru_cache(maxsize=512)
def read(text: str) -> Reading:
    clauses = clauses_in(text[:LONGEST_TEXT])
    claimed: list[tuple[Mention, Claim]] = []
    for at in range(len(clauses)):
        claimed += _Passage(clauses, at).claims()
    meanings = [meaning for clause in clauses for meaning in clause]
    counting = (Claim.AFFIRMED, Claim.SOMEONE_ELSES) if Cue.ME_TOO in meanings else (Claim.AFFIRMED,)
    return Reading(
        mentions=tuple(mention for mention, claim in claimed if claim in counting),
        ended=tuple(mention for mention, claim in claimed if claim is Claim.ENDED),
        says_worse=any(_affirms(clause, cue) for clause in clauses for cue in (Cue.WORSE, Cue.SEVERE)),
        is_about_health=bool(claimed) or Cue.GOOD in meanings or Cue.GONE in meanings,
        is_one_plain_clause=len(clauses) == 1 and None not in meanings and Cue.STILL not in meanings,
    )


def reported_alone(text: str) -> Mention | None:
    """Returns a mention only where the text is a report of it and nothing else."""
    words = text.lower().replace("_", " ").replace("-", " ").removeprefix("symptom").strip(" .!:")
    name = _NAMED_BY_ONE_WORD.get(words, words)
    if name in BY_NAME:
        return Mention(BY_NAME[name])
    reading = read(words)
    names_one_symptom = len({mention.symptom for mention in reading.mentions}) == 1
    return reading.gravest if reading.is_one_plain_clause and names_one_symptom else None


@dataclass(frozen=True, slots=True)
class _Passage:
    """One clause, with the neighbours that bear on it."""

    clauses: Sequence[Clause]
    at: int

    @property
    def clause(self) -> Clause:
        return self.clauses[self.at]

    @property
    def next_clause(self) -> Clause:
        return self.clauses[self.at + 1] if self.at + 1 < len(self.clauses) else ()

    def claims(self) -> Iterator[tuple[Mention, Claim]]:
        has_found_one = False
        for at, meaning in enumerate(self.clause):
            for mention in self._mentions_at(at) if is_a_sign(meaning) else ():
                has_found_one = True
                yield self._graded(mention), self._claim_for(mention, at)
        if not has_found_one:
            yield from self._places_worth_a_question()

    def _mentions_at(self, at: int) -> Iterator[Mention]:
        sign = self.clause[at]
        nearby = self.clause[max(0, at - REACH) : at + 1 + REACH]
        places = _places_in(nearby)
        if isinstance(sign, Symptom) and not _is_explained(sign, nearby):
            yield Mention(sign, places[0] if places and not sign.is_illness else None)
        if not isinstance(sign, Feeling) or _is_about_the_fit(sign, nearby):
            return
        if not places and sign not in NEED_THEIR_OWN_PLACE:
            places = self._places_carried_over()
        for place in places:
            if symptom := symptom_of(sign, place):
                yield Mention(symptom, place)
        is_said_of_an_effort = sign is Feeling.HURT and Cue.EFFORT in nearby
        if not (_places_in(nearby) or is_said_of_an_effort) and (symptom := symptom_of(sign, None)):
            yield Mention(symptom)

    def _places_carried_over(self) -> list[Body]:
        """In "my chest felt odd, sort of tight", the second clause is still about the chest."""
        before = self.clauses[self.at - 1][-REACH:] if self.at else ()
        is_settled = any(cue in before for cue in (Cue.NO, Cue.GOOD, Cue.GONE, Cue.HARMLESS, Cue.SOMEONE_ELSE))
        return [] if is_settled else _places_in(before)

    def _places_worth_a_question(self) -> Iterator[tuple[Mention, Claim]]:
        """A part of the body in a message that is not plainly good news is taken for a mild complaint."""
        is_good_news = _is_good_news(self.clause) or self._goes_on_with_good_news()
        for at, meaning in enumerate(self.clause):
            if isinstance(meaning, Body) and meaning.is_worth_a_question:
                mention = self._graded(Mention(PAIN, meaning))
                if mention.level.is_a_red_flag or not is_good_news:
                    yield mention, self._claim_for(mention, at)

    def _goes_on_with_good_news(self) -> bool:
        """This finds "tested the knee, all good", where the sentence goes on with that and nothing else."""
        following = self.next_clause
        says_nothing_else = says_only(following, Cue.GOOD, Cue.GONE, Cue.NO, Feeling.PAIN)
        return says_nothing_else and Cue.FULL_STOP not in following and _is_good_news(following)

    def _claim_for(self, mention: Mention, at: int) -> Claim:
        claim = self._claim_at(at)
        if claim is Claim.AFFIRMED and Cue.GONE in self.next_clause and says_only(self.next_clause, Cue.GONE, Cue.GOOD):
            claim = Claim.ENDED
        # Chest pain that went away is still a reason for urgent care.
        if claim is Claim.ENDED and mention.symptom.level is HealthLevel.EMERGENCY:
            return Claim.AFFIRMED
        return claim

    def _claim_at(self, at: int) -> Claim:
        is_revived = any(
            Cue.STILL in clause and Cue.NO not in clause and Cue.GOOD not in clause
            for clause in (self.clause, self.next_clause)
        )
        return claim_at(self.clause, at, is_revived)

    def _graded(self, mention: Mention) -> Mention:
        if mention.symptom.name == "swelling" and self._is_of_a_warm_leg(mention):
            return Mention(BY_NAME["danger sign"], mention.place)
        if mention.symptom is not PAIN:
            return mention
        details = self._details()
        if Feeling.SHARP in details:
            return replace(mention, symptom=BY_NAME["sharp pain"])
        if Cue.AT_NIGHT in details:
            return replace(mention, symptom=BY_NAME["night pain"])
        severity = SEVERE_FROM if Cue.SEVERE in details else None
        return replace(mention, severity=severity, is_worsening=Cue.WORSE in details or None)

    def _is_of_a_warm_leg(self, mention: Mention) -> bool:
        """In "my calf is hot and swollen", the place and the warmth both come a clause earlier."""
        places = [mention.place] if mention.place else self._places_carried_over()
        was_warm = self.at > 0 and _affirms(self.clauses[self.at - 1], Cue.WARM_OR_RED)
        return (Body.CALF in places or Body.LEG in places) and (was_warm or Cue.WARM_OR_RED in self._details())

    def _details(self) -> set[Cue | Feeling]:
        """Gathers what is affirmed in this clause, and in those after it until they turn to something else."""
        details: set[Cue | Feeling] = set()
        for at in range(self.at, min(self.at + REACH, len(self.clauses))):
            clause = self.clauses[at]
            if at > self.at and (_places_in(clause) or Cue.IDIOM in clause or Cue.GOOD in clause):
                break
            details.update(detail for detail in _DETAILS if _affirms(clause, detail))
        return details


def _affirms(clause: Clause, detail: Cue | Feeling) -> bool:
    return detail in clause and claim_at(clause, clause.index(detail), is_revived=True) is Claim.AFFIRMED


def _places_in(clause: Clause) -> list[Body]:
    return list(dict.fromkeys(meaning for meaning in clause if isinstance(meaning, Body)))


def _is_explained(symptom: Symptom, nearby: Clause) -> bool:
    """Anyone is out of breath on a hill, and has numb fingers in a frost."""
    if symptom.name == "breathlessness":
        return Cue.EFFORT in nearby and Cue.UNUSUAL not in nearby
    return symptom.name == "numbness" and Cue.CHILL in nearby


def _is_about_the_fit(feeling: Feeling, nearby: Clause) -> bool:
    """In "my vest is tight across the chest" the garment comes first. In "tight chest under my vest" it does not."""
    if feeling is not Feeling.TIGHT or Cue.CLOTHING not in nearby:
        return False
    before_the_garment = nearby[: nearby.index(Cue.CLOTHING)]
    return not _places_in(before_the_garment) and says_only(nearby[nearby.index(Cue.CLOTHING) + 1 :][:1], feeling)


def _is_good_news(clause: Clause) -> bool:
    if Cue.GOOD in clause or Cue.GONE in clause:
        return Cue.NO not in clause or any(map(is_a_sign, clause))
    return Cue.HARMLESS in clause or Cue.CLOTHING in clause or (Cue.NO in clause and any(map(is_a_sign, clause)))
