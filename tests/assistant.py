"""A host with the SDK's own client, and an athlete who answers its questions."""

import asyncio

from mcp import Client
from mcp.types import ElicitResult

from stridewatch.worker.mcp.server import server_for

YES = ElicitResult(action="accept", content={"confirm": True})
UNTICKED = ElicitResult(action="accept", content={"confirm": False})
NO = ElicitResult(action="decline")
DISMISSED = ElicitResult(action="cancel")


class Refusal(Exception):
    pass


class Host:
    """Without an `answer`, it cannot ask."""

    def __init__(self, server, mode="auto", answer=YES):
        self.server, self.mode, self.answer = server, mode, answer
        self.questions = []
        self.meanwhile = lambda: None  # what happens while the question is open

    @classmethod
    def of(cls, world, **options):
        return cls(server_for(world.runtime, None, lambda: world.now), **options)

    def __call__(self, tool, **arguments):
        as_json = {name: str(value) if hasattr(value, "isoformat") else value for name, value in arguments.items()}
        result = self.using(lambda client: client.call_tool(tool, as_json))
        if result.is_error:
            raise Refusal(result.content[0].text)
        return result.structured_content

    def using(self, request):
        async def ask(_, question):
            self.questions.append(question.message)
            self.meanwhile()
            return self.answer

        async def connected():
            async with Client(self.server, mode=self.mode, elicitation_callback=ask if self.answer else None) as client:
                return await request(client)

        return asyncio.run(connected())


def change(action, workout_row=None, day=None, workout=None):
    given = {"id": workout_row and str(workout_row["id"]), "day": day and str(day), "workout": workout}
    return {"action": action, **{name: value for name, value in given.items() if value}}
