"""Drops the parts of a text that are another sport. One that is only named in passing takes no run with it."""

from collections.abc import Iterator
from dataclasses import replace

from stridewatch.domain.training.target import is_hard
from stridewatch.domain.workout.shorthand.figures import Unit
from stridewatch.domain.workout.shorthand.grammar import Choice, Clause, Notes, Part, Series, clauses_in, notes_in
from stridewatch.domain.workout.shorthand.vocabulary import Cue, Joint

NAME_RUNNING = frozenset({Cue.RUN, Cue.JOG})
_OTHER_SPORTS = frozenset({Cue.OTHER_SPORT, Cue.GYM})
_ONLY_IN_RUNS = frozenset({Cue.REPETITIONS, Cue.STRIDES, Cue.WARM_UP, Cue.COOL_DOWN})


def running_of(whole: Series) -> Series:
    """Plus signs divide a text into stages. A stage that names no sport belongs to the sport of the first."""
    walks_are_part_of_it = _has_running(whole)
    if notes_in(whole).cues & _OTHER_SPORTS == {Cue.GYM}:
        whole = _with_distances_as_runs(whole)
    kept: list[tuple[Joint, Part]] = []
    opens_with_another_sport = False
    for number, stage in enumerate(_stages(whole)):
        running = _running_in(stage, walks_are_part_of_it, is_another_sport=opens_with_another_sport)
        opens_with_another_sport = opens_with_another_sport or (number == 0 and not running)
        kept += running
    return Series(tuple(kept))


def _with_distances_as_runs(part: Series) -> Series:
    """Where no other sport goes by distance, the "5 km" of "strength + 5 km easy" can only be a run."""

    def named(inner: Part) -> Part:
        if isinstance(inner, Choice):
            return Choice(tuple(map(_with_distances_as_runs, inner.options)))
        if isinstance(inner, Series):
            return _with_distances_as_runs(inner)
        is_far = _has_a_distance(inner)
        is_unnamed = not inner.own_notes.cues & {Cue.WALK, Cue.CYCLING_TARGET}
        return replace(inner, lead=inner.lead | Notes(frozenset({Cue.RUN}))) if is_far and is_unnamed else inner

    return Series(tuple((joint, named(inner)) for joint, inner in part.parts))


def _has_a_distance(clause: Clause) -> bool:
    in_its_repeat = clause.repeat is not None and _has_a_distance(clause.repeat[1])
    return in_its_repeat or any(one.figures[0].unit in (Unit.KM, Unit.MILE) for one in clause.stretches)


def _stages(whole: Series) -> Iterator[Series]:
    starts = [at for at, (joint, _) in enumerate(whole.parts) if at == 0 or joint is Joint.PLUS]
    for start, end in zip(starts, [*starts[1:], len(whole.parts)], strict=True):
        yield Series(whole.parts[start:end])


def _has_running(whole: Series) -> bool:
    notes = notes_in(whole)
    is_repeated = notes.count is not None or any(clause.repeat for clause in clauses_in(whole))
    has_a_running_word = bool(notes.cues & (NAME_RUNNING | _ONLY_IN_RUNS)) or any(map(is_hard, notes.targets))
    return is_repeated or has_a_running_word


def _running_in(stage: Series, walks_count: bool, is_another_sport: bool) -> list[tuple[Joint, Part]]:
    """A phrase that names no sport belongs to the sport of the phrase before it."""
    cues = notes_in(stage).cues
    has_a_distance = any(map(_has_a_distance, clauses_in(stage)))  # runners train by watts too
    if Cue.CYCLING_TARGET in cues and not (cues & NAME_RUNNING or has_a_distance):
        return []
    kept: list[tuple[Joint, Part]] = []
    for joint, phrase in stage.parts:
        assert isinstance(phrase, Choice)
        option = _option_to_run(phrase, walks_count)
        if _names_another_sport(next(clauses_in(option)), walks_count):
            # It is the sport of what came before, unless that stands as a run by itself.
            if not _stands_as_a_run(Series(tuple(kept))):
                kept = []
            is_another_sport = True
        elif notes_in(option).cues & NAME_RUNNING:
            is_another_sport = False
        if not is_another_sport:
            kept.append((joint, Choice((_without_other_sports(option, walks_count),))))
        elif running := [part for part in option.parts[1:] if _is_a_measured_run(part[1])]:
            kept.append((joint, Series(tuple(running))))  # "bike 40 km and run 5 km"
    return kept


def _option_to_run(phrase: Choice, walks_count: bool) -> Series:
    """Takes the first option, unless only a later one is a run with a length, as in "road or trail, 10 km"."""
    first, *others = phrase.options
    is_another_sport = _names_another_sport(next(clauses_in(first)), walks_count)
    if first.has_figures and not is_another_sport:
        return first
    for other in others:
        if not _stands_as_a_run(first) and not notes_in(first).targets and _names_any_sport(other):
            return other  # "commute or short spin"
        if _is_a_measured_run(other) or (other.has_figures and not is_another_sport and not _names_any_sport(other)):
            return other
    return first


def _without_other_sports(option: Series, walks_count: bool) -> Series:
    clauses = [(joint, clause) for joint, clause in option.parts if isinstance(clause, Clause)]
    return Series(
        tuple(
            (joint, _without_asides_on_other_sports(clause))
            for joint, clause in clauses
            if not _names_another_sport(clause, walks_count)
        )
    )


def _without_asides_on_other_sports(clause: Clause) -> Clause:
    def kept(asides: tuple[Series, ...]) -> tuple[Series, ...]:
        return tuple(aside for aside in asides if not _names_any_sport(aside) or _is_a_measured_run(aside))

    stretches = (replace(one, notes=replace(one.notes, asides=kept(one.notes.asides))) for one in clause.stretches)
    return replace(clause, lead=replace(clause.lead, asides=kept(clause.lead.asides)), stretches=tuple(stretches))


def _names_another_sport(clause: Clause, walks_count: bool) -> bool:
    notes = clause.own_notes
    if notes.cues & NAME_RUNNING:
        return False
    # "45 min easy (bike)" is a ride, whereas "8 km easy (or 40 min bike)" is a run.
    in_one_word = [aside for aside in notes.asides if len(list(clauses_in(aside))) == 1 and not aside.has_figures]
    is_in_an_aside = any(map(_names_any_sport, in_one_word))
    return bool(notes.cues & _OTHER_SPORTS) or is_in_an_aside or (Cue.WALK in notes.cues and not walks_count)


def _names_any_sport(part: Part) -> bool:
    return bool(notes_in(part).cues & _OTHER_SPORTS)


def _is_a_measured_run(part: Part) -> bool:
    return part.has_figures and bool(notes_in(part).cues & NAME_RUNNING)


def _stands_as_a_run(part: Part) -> bool:
    notes = notes_in(part)
    if notes.cues & (NAME_RUNNING | {Cue.HARD_SESSION}) or any(map(is_hard, notes.targets)):
        return True
    return part.has_figures and bool(notes.targets or notes.cues - {Cue.TOTAL, Cue.OPTIONAL})
