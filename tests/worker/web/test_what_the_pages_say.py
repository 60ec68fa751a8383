from stridewatch.domain.core.days import DAY
from stridewatch.domain.health.level import EMERGENCY_ADVICE
from stridewatch.worker.usecases.programmes import start_programme
from tests.beginners import SWIMMER
from tests.pages import send, served, text_of
from tests.world import LAST_WEEK, at


def test_an_emergency_in_a_log_that_is_refused_still_gets_its_warning(world):
    world.sync()
    start_programme(world.runtime, None, "swim", SWIMMER, [], world.now)
    with served(world) as site, site.client() as client:
        page = client.get(f"{world.account.id}/today")
        answer = text_of(send(client, page, "log", remark="I had chest pain in the pool"))
    assert EMERGENCY_ADVICE in answer
    assert "That could not be saved" in answer


def test_an_emergency_in_a_correction_that_is_refused_still_gets_its_warning(world):
    world.sync()
    with served(world) as site, site.client() as client:
        memory = client.get(f"{world.account.id}/memory")
        stale = send(client, memory, "remember", heading="preference", words="mornings")
        send(client, stale, "withdraw")
        answer = text_of(send(client, stale, "correct", words="I have chest pain"))
    assert EMERGENCY_ADVICE in answer
    assert "That could not be saved" in answer


def test_a_week_of_runs_without_a_time_did_not_take_zero_minutes(world):
    world.account.upload(at(LAST_WEEK + DAY), 10, moving_time=None, elapsed_time=None)
    world.sync()
    with served(world) as site, site.client() as client:
        text = text_of(client.get(f"{world.account.id}/progress"))
    assert "Last week 10 km" in text
    assert " 0 min" not in text
