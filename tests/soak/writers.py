"""The ways to change a workout besides a reply. Any of them may be refused, but none may break."""

from contextlib import suppress

from stridewatch.domain.core.days import DAY
from stridewatch.domain.errors import InputError
from stridewatch.providers.errors import ProviderError
from stridewatch.worker.usecases.plan_adapt import adapt_plan
from stridewatch.worker.usecases.proposals import approve_proposal
from tests.assistant import Host
from tests.pages import send, served
from tests.soak import life


def adapts_by_command(world, chance):
    with suppress(InputError, ProviderError):
        if proposal := adapt_plan(world.runtime, None, world.now).proposal:
            approve_proposal(world.runtime, None, proposal.id, "a command", world.now)


def uses_the_pages(world, chance):
    with served(world) as site, site.client() as client:
        pages = [client.get(f"{world.account.id}/{name}") for name in ("today", "plan", "progress", "race", "memory")]
        today, plan, *_ = pages
        away = world.now.date() + chance.randint(1, 9) * DAY
        forms = [
            (plan, action, {}) for action in ("apply", "apply", "undo", "keep") if f'action="{action}"' in plan.text
        ]
        forms += [
            (plan, "away", {"first": str(away)}),
            (today, "tap", {"tap": chance.choice(["good", "pain", "recovered"])}),
        ]
        page, action, typed = chance.choice(forms)
        pages.append(send(client, page, action, **typed))
    assert [(page.url.path, page.status_code) for page in pages if page.status_code in (500, 503)] == []


def asks_an_assistant(world, chance):
    coming = [one for one in life.workouts(world) if one["start_date_local"] > str(world.now.date() + DAY)][:6]
    if not coming:
        return
    change = {
        "action": chance.choice(["drop", "replace"]),
        "id": str(chance.choice(coming)["id"]),
        "workout": "easy 6 km",
    }

    async def talk(client):
        proposed = await client.call_tool("propose", {"reason": "They asked.", "changes": [change]})
        if not proposed.is_error and proposed.structured_content["id"]:
            await client.call_tool("approve", {"id": proposed.structured_content["id"]})

    Host.of(world).using(talk)


WRITERS = {adapts_by_command: 3, uses_the_pages: 2, asks_an_assistant: 1}
