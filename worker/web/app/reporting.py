"""Saving what the athlete says. Words that name an emergency get its warning, whatever else goes wrong."""

from collections.abc import Callable

from stridewatch.domain.errors import InputError
from stridewatch.domain.memory.statement import Statement
from stridewatch.worker.usecases.tell import tell
from stridewatch.worker.views.app.today import how_it_was_heard
from stridewatch.worker.web.app.visit import Done, Visit


def record(visit: Visit, statement: Statement, is_in_own_words: bool) -> Done:
    def save() -> Done:
        told = tell(visit.runtime, visit.athlete_id, statement, visit.now, visit.seat.source)
        return Done(how_it_was_heard(told, is_in_own_words))

    return with_any_warning(statement, save)


def with_any_warning(statement: Statement, save: Callable[[], Done]) -> Done:
    """Calls `save`. If the statement names an emergency, its warning takes the place of the answer or the refusal."""
    warning = statement.emergency_warning
    if warning is None:
        return save()
    try:
        save()
    except InputError:
        return Done([warning, "That could not be saved."], is_trouble=True)
    return Done([warning], is_trouble=True)
