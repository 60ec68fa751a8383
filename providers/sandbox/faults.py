"""Each fault is one way in which a request can go wrong."""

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
    """Answers with a 200 that holds that JSON, or those very bytes."""
    if isinstance(content, bytes):
        return lambda: httpx.Response(200, content=content)
    return lambda: httpx.Response(200, json=content)


def timeout() -> httpx.Response:
    raise httpx.ReadTimeout("no reply")


def unreachable() -> httpx.Response:
    raise httpx.ConnectError("no connection")
