"""Answers the question of how fast the athlete can race, with the paces to start and to train at."""

from collections.abc import Iterator
from dataclasses import dataclass

from stridewatch.domain.ability.execution_words import pace_at
from stridewatch.domain.ability.paces import Paces
from stridewatch.domain.ability.prediction import Prediction
from stridewatch.domain.ability.prediction_words import caveats
from stridewatch.domain.assessment.assess import Assessment
from stridewatch.domain.assessment.executions import yardsticks_for
from stridewatch.domain.assessment.next_step import next_step
from stridewatch.domain.assessment.race_brief import prediction_for
from stridewatch.domain.race.brief import RaceBrief
from stridewatch.domain.training.target import Pace

EASY_ZONES = 3  # of the profile's heart zones. No usual run lies above them.

TOO_THIN = (
    "There is too little running to predict from. It takes a race, or six outdoor runs of 3 km over two weeks, "
    "and a run within 90 days. `stridewatch sync --since DATE` and `stridewatch import` bring in older ones."
)
NO_CLIMB = "A trail race is predicted only once its climb is known. Add its course, or put the climb into its name, as in 2,400 m D+."
NOTHING_COMPARABLE = (
    "A trail or ultra race is predicted only from outings of about half its size and steepness, "
    "and the last year has none."
)


@dataclass(frozen=True, slots=True)
class RaceForecast:
    brief: RaceBrief
    prediction: Prediction | None
    paces: Paces | None
    remarks: list[str]
    is_fit_to_race: bool

    @property
    def goal_chance(self) -> float | None:
        goal_s = self.brief.setup.main_goal_s
        return self.prediction.chance(goal_s) if goal_s and self.prediction and not self.brief.is_trail else None

    @property
    def start_m_s(self) -> float | None:
        """This is the safe pace, or that of a slower goal. A faster goal is decided in the second half."""
        if self.prediction is None or self.brief.is_trail or not self.is_fit_to_race:
            return None
        return self.brief.distance_m / max(self.prediction.safe_s, self.brief.setup.main_goal_s or 0)


def race_forecast(brief: RaceBrief, assessment: Assessment) -> RaceForecast:
    prediction = prediction_for(brief, assessment)
    if prediction:
        remarks = [*caveats(prediction, brief.units), *_against_the_profile(assessment)]
    elif brief.lacks_its_climb:
        remarks = [NO_CLIMB]
    else:
        remarks = [NOTHING_COMPARABLE if brief.is_trail else TOO_THIN]
    if assessment.verdict.unread:
        remarks.append(assessment.verdict.unread)
    if assessment.health.is_open:
        remarks.insert(0, f"This takes no account of your health. {next_step(assessment, in_private=True)}")
    return RaceForecast(brief, prediction, assessment.timeline.portrait.paces, remarks, not assessment.health.is_open)


def _against_the_profile(assessment: Assessment) -> Iterator[str]:
    athlete, portrait = assessment.history.athlete, assessment.timeline.portrait
    if not portrait.readings:
        return
    yardsticks = yardsticks_for(assessment.timeline)
    shown = portrait.paces.of(Pace.THRESHOLD) if portrait.paces else None
    if shown and athlete.threshold_m_s and yardsticks.threshold_is_off_by:
        yield (
            f"Your profile's threshold pace is {pace_at(athlete.threshold_m_s, athlete.units)}, but your running shows "
            f"about {pace_at(shown.middle_m_s, athlete.units)}. Workouts that are set in % of threshold follow the profile."
        )
    beats = yardsticks.usual.pulse
    if beats and len(athlete.heart_zones) > EASY_ZONES and beats > athlete.heart_zones[EASY_ZONES - 1]:
        yield (
            f"Your usual heart rate, {beats:.0f}, is above zone {EASY_ZONES} of your profile. "
            "Either those zones are stale, or most of your running is hard."
        )
