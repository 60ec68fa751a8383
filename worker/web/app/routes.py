"""The routes of the pages: signing in, showing a page, and carrying out a form."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial
from hashlib import sha256
from secrets import token_hex
from urllib.parse import parse_qs, urlencode

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from stridewatch.domain.errors import InputError, StaleProposal, StoreError
from stridewatch.providers.errors import ProviderError
from stridewatch.worker.runtime import Clock, Runtime
from stridewatch.worker.usecases.squad import look_at_roster
from stridewatch.worker.usecases.visitors import Visitor, seat_for, visitor_with
from stridewatch.worker.views.app.rendering import ASSETS, asset, rendered
from stridewatch.worker.views.app.wording import without_commands
from stridewatch.worker.web.app import guards, memory, plan, progress, race, today
from stridewatch.worker.web.app.answers import guarded, in_a_thread, message, redirect
from stridewatch.worker.web.app.form import Form
from stridewatch.worker.web.app.once import Once
from stridewatch.worker.web.app.visit import Action, Done, NotShared, Page, Screen, Visit

PAGES: dict[str, Page] = today.PAGES | plan.PAGES | progress.PAGES | race.PAGES | memory.PAGES
ACTIONS: dict[str, Action] = today.ACTIONS | plan.ACTIONS | progress.ACTIONS | race.ACTIONS | memory.ACTIONS

NOT_SIGNED_IN = (
    "This browser is not signed in, or its link has been renewed. Open your home link again: "
    "stridewatch links shows it, or your coach has it."
)
NOT_FOUND = "There is no such page."
NOTHING_YET = "Nothing has been read yet. This page fills once the first sync has run."

FormHandler = Callable[[Request, Visitor, Form], Response]


@dataclass(frozen=True)
class App:
    runtime: Runtime
    request_cycle: Callable[[str], None]
    clock: Clock
    once: Once = field(default_factory=Once)

    def routes(self) -> list[Route]:
        return [
            Route("/home/{token}", guarded(in_a_thread(self._sign_in))),
            Route("/app/", guarded(in_a_thread(self._start))),
            Route("/app/assets/{name}", _asset),
            Route("/app/roster", guarded(in_a_thread(self._roster))),
            Route("/app/roster", guarded(self._posted(self._mark_roster_as_seen)), methods=["POST"]),
            Route("/app/sign-out", guarded(self._posted(_sign_out)), methods=["POST"]),
            Route("/app/{athlete}/{page}", guarded(in_a_thread(self._page))),
            Route("/app/{athlete}/{action}", guarded(self._posted(self._act)), methods=["POST"]),
        ]

    def _sign_in(self, request: Request) -> Response:
        token = request.path_params["token"]
        if visitor_with(self.runtime, token) is None:
            raise HTTPException(403, NOT_SIGNED_IN)
        response = redirect("/app/")
        guards.sign_in(response, request, token)
        return response

    def _start(self, request: Request) -> Response:
        visitor = self._visitor(request)
        if visitor.has_a_squad:
            return redirect("/app/roster")
        return redirect(f"/app/{visitor.own_id}/today") if visitor.own_id else message(NOTHING_YET, 200)

    def _roster(self, request: Request) -> Response:
        visitor, now = self._visitor(request), self.clock()
        _require_a_squad(visitor)
        roster = look_at_roster(self.runtime, mark_as_seen=False, now=now)
        return HTMLResponse(rendered("roster", **_frame(request, visitor), roster=roster, today=now.date()))

    def _mark_roster_as_seen(self, request: Request, visitor: Visitor, _: Form) -> Response:
        _require_a_squad(visitor)
        look_at_roster(self.runtime, mark_as_seen=True, now=self.clock())
        return redirect("/app/roster")

    def _page(self, request: Request) -> Response:
        query = parse_qs(request.url.query)
        [key, *_] = query.pop("done", [""])
        done = self.once.answer(key, guards.token_in(request))
        place = f"{request.path_params['page']}?{urlencode(query, doseq=True)}"
        return self._shown(request, self._visitor(request), place, done)

    def _act(self, request: Request, visitor: Visitor, form: Form) -> Response:
        visit, name = self._visit(request, visitor), request.path_params["action"]
        if name not in ACTIONS:
            raise HTTPException(404, NOT_FOUND)
        came_from = form.text("from") if form.text("from").partition("?")[0] in PAGES else "today"
        key = sha256(f"{visit.athlete_id} {name} {form.fingerprint}".encode()).hexdigest()[:32]
        try:
            done = self.once.do(key, guards.token_in(request), partial(ACTIONS[name], visit, form))
        except StoreError:
            raise
        except (InputError, ProviderError) as error:
            trouble = Done([without_commands(str(error)) or str(error)], is_trouble=True)
            return self._shown(request, visitor, came_from, trouble, _status_for(error), failed={name: form})
        self.request_cycle(visit.athlete_id)  # so that the notes follow
        page, _, query = (done.then or came_from).partition("?")
        return redirect(f"/app/{visit.athlete_id}/{page}?{urlencode(parse_qs(query) | {'done': [key]}, doseq=True)}")

    def _shown(
        self,
        request: Request,
        visitor: Visitor,
        place: str,
        done: Done | None,
        status: int = 200,
        failed: dict[str, Form] | None = None,
    ) -> Response:
        """`place` is a page with its query. A form that has `failed` comes back as it was filled in."""
        visit = self._visit(request, visitor)
        name, _, query = place.partition("?")
        if name not in PAGES:
            raise HTTPException(404, NOT_FOUND)
        try:
            screen = PAGES[name](visit, Form(parse_qs(query)))
        except StoreError:
            raise
        except InputError as error:
            screen, status = Screen("problem", "", {"problem": str(error)}), _status_for(error)
        frame = _frame(request, visitor) | {"seat": visit.seat, "place": place, "done": done, "failed": failed or {}}
        values = {"tab": screen.tab, "today": visit.today, "units": visit.seat.athlete.units, **screen.values}
        return HTMLResponse(rendered(screen.template, **frame, **values), status)

    def _posted(self, handle: FormHandler) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            visitor = await run_in_threadpool(self._visitor, request)  # before a stranger's upload is read
            return await run_in_threadpool(handle, request, visitor, await guards.checked_form(request))

        return endpoint

    def _visitor(self, request: Request) -> Visitor:
        visitor = visitor_with(self.runtime, guards.token_in(request))
        if visitor is None:
            raise HTTPException(403, NOT_SIGNED_IN)
        return visitor

    def _visit(self, request: Request, visitor: Visitor) -> Visit:
        seat = seat_for(self.runtime, visitor, request.path_params["athlete"])
        if seat is None:
            raise HTTPException(404, NOT_FOUND)
        return Visit(self.runtime, seat, self.clock())


def _require_a_squad(visitor: Visitor) -> None:
    if not visitor.has_a_squad:
        raise HTTPException(404, NOT_FOUND)


def _frame(request: Request, visitor: Visitor) -> dict[str, object]:
    """The nonce tells a second tap from a later one that is meant."""
    return {"visitor": visitor, "csrf": guards.csrf_token(request), "nonce": token_hex(8)}


def _status_for(error: Exception) -> int:
    statuses = {NotShared: 403, StaleProposal: 409, ProviderError: 502}
    return next((status for kind, status in statuses.items() if isinstance(error, kind)), 400)


def _sign_out(*_: object) -> Response:
    response = message("You are signed out. Your home link signs you in again.", 200)
    guards.sign_out(response)
    return response


def _asset(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in ASSETS:
        raise HTTPException(404)
    return Response(asset(name), media_type=ASSETS[name], headers={"Cache-Control": "max-age=3600"})
