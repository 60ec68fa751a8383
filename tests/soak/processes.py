"""Cycles in real processes, which the parent can hold, kill or starve at any request or commit."""

import multiprocessing
import resource
import signal
from dataclasses import dataclass
from itertools import count

import httpx
from sqlalchemy import event

from stridewatch.domain.errors import StoreError
from stridewatch.worker.cycle import run_cycle
from stridewatch.worker.runtime import Runtime
from tests.soak.sabotage import sabotaged

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(["tests.soak.processes", "tests.soak.warm"])


def _cycle(settings, now, parent, broken):
    def ask(request):
        parent.send(("request", (request.method, str(request.url), dict(request.headers), request.read())))
        if isinstance(answer := parent.recv(), Exception):
            raise answer
        return httpx.Response(answer[0], headers=answer[1], content=answer[2])

    def before_commit(_):
        parent.send(("commit", None))
        if parent.recv() == "the disk is full":
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    try:
        with sabotaged(broken), Runtime(settings, httpx.MockTransport(ask), lambda _: None) as runtime:
            event.listen(runtime.database.engine, "commit", before_commit)
            ending = run_cycle(runtime, lambda: now).status
    except StoreError as error:
        ending = str(error)
    parent.send(("end", ending))


@dataclass
class Child:
    """It waits at each request and commit until the parent lets it go on."""

    world: object
    broken: str | None = None

    def __post_init__(self):
        self.pipe, theirs = _CONTEXT.Pipe()
        self.process = _CONTEXT.Process(
            target=_cycle, args=(self.world.validated_settings(), self.world.now, theirs, self.broken)
        )
        self.process.start()
        theirs.close()
        self._listen()

    @property
    def has_ended(self):
        return self.at == "end"

    def go_on(self, word=None):
        self.pipe.send(self._answer() if self.at == "request" else word)
        self._listen()

    def kill(self, after_effect=False):
        if after_effect and self.at == "request":
            self._answer()
        self.process.kill()
        self._close()
        assert self.process.exitcode == -signal.SIGKILL

    def _answer(self):
        method, url, headers, content = self.detail
        try:
            reply = self.world.sandbox.handle(httpx.Request(method, url, headers=headers, content=content))
        except httpx.HTTPError as error:
            return error
        return reply.status_code, dict(reply.headers), reply.read()

    def _listen(self):
        self.at, self.detail = self.pipe.recv()
        if self.has_ended:
            self._close()

    def _close(self):
        self.process.join()
        self.pipe.close()


def killed_cycle(world, moment, broken=None):
    """Moments are: before each commit, and before and after each request's effect. False if it had ended by then."""
    child, moments = Child(world, broken), count()
    while not child.has_ended:
        for after_effect in (False, True)[: 1 + (child.at == "request")]:
            if next(moments) == moment:
                child.kill(after_effect)
                return True
        child.go_on()
    return False


def cycle_on_a_full_disk(world, commit, broken=None):
    """Whether it got as far as that commit."""
    child, commits = Child(world, broken), count()
    while not child.has_ended:
        child.go_on("the disk is full" if child.at == "commit" and next(commits) == commit else None)
    was_reached = next(commits) > commit
    assert not was_reached or child.detail in ("ok", "incomplete") or "disk has room" in child.detail
    return was_reached


def cycles_at_once(world, chance, broken=None):
    """Their requests are interleaved by chance. A commit is never held, as it would only block the others."""
    children = []
    for _ in range(chance.randint(2, 3)):
        children.append(_to_a_request(Child(world, broken)))
    while running := [child for child in children if not child.has_ended]:
        (child := chance.choice(running)).go_on()
        _to_a_request(child)
    return {child.detail for child in children}


def _to_a_request(child):
    while child.at == "commit":
        child.go_on()
    return child
