"""The ways in which a request can go wrong."""

from collections.abc import Callable
from typing import Any

import httpx

Fault = Callable[[], httpx.Response]


def status(code: int, retry_after_s: int | None = None) -> Fault:
    headers = {"Retry-After": str(retry_after_s)} if retry_after_s is not None else {}
    return lambda: httpx.Response(code, headers=headers, json={"status": code, "error": "Sandbox fault"})


def error_page(code: int) -> Fault:
    return lambda: httpx.Response(code, html="<html><title>Attention required</title></html>")


def body(content: Any) -> Fault:
    """A 200 with that JSON, or with those very bytes."""
    return lambda: (
        httpx.Response(200, content=content) if isinstance(content, bytes) else httpx.Response(200, json=content)
    )


def timeout() -> httpx.Response:
    raise httpx.ReadTimeout("no reply")


def unreachable() -> httpx.Response:
    raise httpx.ConnectError("no connection")
