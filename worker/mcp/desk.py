"""What every tool is handed, and how a refusal reaches the model."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import wraps
from typing import Annotated, Any, ParamSpec, TypeVar

from mcp.server.mcpserver import Context, Resolve
from mcp.server.mcpserver.exceptions import ToolError

from stridewatch.domain.errors import InputError
from stridewatch.providers.errors import ProviderError
from stridewatch.worker.runtime import Clock, Runtime

P = ParamSpec("P")
T = TypeVar("T")

# Messages are written for the command line, so each command that has a tool is renamed.
_TOOL_FOR = {"sync": "sync", "status": "briefing", "proposals": "briefing", "tell": "tell", "plan adapt": "adapt"}
_COMMAND = re.compile(rf"(?P<run>[Rr]un )?`stridewatch (?P<name>{'|'.join(_TOOL_FOR)})`")
_ARGUMENT_FOR = {"date": "day"}  # the other flags keep their names
_FLAG = re.compile(r"(?<![\w-])--([a-z][a-z-]*)")


@dataclass(frozen=True, slots=True)
class Desk:
    whole: Runtime  # for what writes. Nothing that is worked out from its sessions may be shown.
    shown: Runtime  # for all that the model reads
    athlete_id: str | None
    clock: Clock

    @property
    def now(self) -> datetime:
        return self.clock()


def desk_of(context: Context[Desk, Any]) -> Desk:
    return context.request_context.lifespan_context


AtTheDesk = Annotated[Desk, Resolve(desk_of)]


def explained(function: Callable[P, T]) -> Callable[P, T]:
    """The SDK hides the text of any error but its own."""

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return function(*args, **kwargs)
        except InputError as error:
            raise ToolError(with_arguments(with_tools(str(error)))) from None
        except ProviderError as error:
            raise ToolError(f"{with_tools(str(error))} Tell the athlete, and call again later.") from None

    return call


def with_tools(text: str) -> str:
    def tool(command: re.Match[str]) -> str:
        verb = {"Run ": "Call ", "run ": "call "}.get(command["run"], "")
        return f"{verb}`{_TOOL_FOR[command['name']]}`"

    return _COMMAND.sub(tool, text)


def with_arguments(text: str) -> str:
    def argument(flag: re.Match[str]) -> str:
        return f"`{_ARGUMENT_FOR.get(flag[1], flag[1].replace('-', '_'))}`"

    return _FLAG.sub(argument, text)
