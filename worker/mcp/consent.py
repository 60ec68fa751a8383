"""Asks the athlete through the host. The answer comes from the protocol, and no argument of a tool can stand in for it."""

from enum import Enum, auto
from typing import Any

from mcp.server.elicitation import AcceptedElicitation, DeclinedElicitation, ElicitationResult
from mcp.server.mcpserver import Context, Elicit
from pydantic import BaseModel, Field


class Form(BaseModel):
    confirm: bool = Field(default=True, title="Yes, do this")


class NotAsked(BaseModel):
    """A resolver gives this where there is nothing to ask, or where the host cannot."""


class Answer(Enum):
    YES = auto()
    NO = auto()
    DISMISSED = auto()
    NOT_ASKED = auto()


def question(message: str, context: Context[Any, Any]) -> Elicit[Form] | NotAsked:
    asks = context.client_capabilities.elicitation if context.client_capabilities else None
    has_forms = asks is not None and (asks.form is not None or asks.url is None)
    return Elicit(message, Form) if has_forms else NotAsked()


def answer_in(outcome: ElicitationResult[Any]) -> Answer:
    if isinstance(outcome, AcceptedElicitation):
        if not isinstance(outcome.data, Form):
            return Answer.NOT_ASKED
        return Answer.YES if outcome.data.confirm else Answer.NO
    return Answer.NO if isinstance(outcome, DeclinedElicitation) else Answer.DISMISSED
