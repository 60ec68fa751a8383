"""Lists the tools, each with what it may touch, and makes the server."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from importlib import metadata
from typing import Any

from mcp.server.mcpserver import MCPServer
from mcp.types import ToolAnnotations

from stridewatch.worker.mcp import briefing, deciding, looking, planning, racing, remembering
from stridewatch.worker.mcp.conduct import CONDUCT, DATA_NOTICE
from stridewatch.worker.mcp.desk import Desk, explained
from stridewatch.worker.runtime import Clock, Reader, Runtime

_READS = ToolAnnotations(read_only_hint=True, open_world_hint=False)
_READS_A_FORECAST = ToolAnnotations(read_only_hint=True, open_world_hint=True)
_STORES_A_PROPOSAL = ToolAnnotations(
    read_only_hint=False, destructive_hint=False, idempotent_hint=True, open_world_hint=False
)
_REMEMBERS = ToolAnnotations(read_only_hint=False, destructive_hint=False, idempotent_hint=False, open_world_hint=False)
_WRITES_THE_CALENDAR = ToolAnnotations(
    read_only_hint=False, destructive_hint=True, idempotent_hint=True, open_world_hint=True
)

TOOLS: dict[Callable[..., Any], ToolAnnotations] = {
    briefing.briefing: _READS_A_FORECAST,
    briefing.today: _READS_A_FORECAST,
    looking.calendar: _READS,
    looking.review: _READS,
    racing.predict: _READS,
    racing.race_card: _READS_A_FORECAST,
    racing.hike: _READS_A_FORECAST,
    planning.check_plan: _READS,
    planning.build_plan: _STORES_A_PROPOSAL,
    planning.adapt: _STORES_A_PROPOSAL,
    planning.propose: _STORES_A_PROPOSAL,
    deciding.approve: _WRITES_THE_CALENDAR,
    deciding.undo: _WRITES_THE_CALENDAR,
    remembering.tell: _REMEMBERS,
    remembering.memory: _REMEMBERS,
    briefing.sync: _WRITES_THE_CALENDAR,
}


def companion() -> str:
    """How to work with a runner who uses stridewatch."""
    return "\n".join(["Call `briefing` before anything else.", *CONDUCT, DATA_NOTICE])


def server_for(runtime: Runtime, athlete_id: str | None, clock: Clock) -> MCPServer[Desk]:
    @asynccontextmanager
    async def lifespan(_: MCPServer[Desk]) -> AsyncIterator[Desk]:
        yield Desk(runtime, runtime.read_by(Reader.MODEL), athlete_id, clock)

    server = MCPServer(
        "stridewatch",
        version=metadata.version("stridewatch"),
        instructions=companion(),
        lifespan=lifespan,
        log_level="WARNING",
    )
    for tool, annotations in TOOLS.items():
        server.add_tool(explained(tool), description=" ".join((tool.__doc__ or "").split()), annotations=annotations)
    server.prompt()(companion)
    return server
