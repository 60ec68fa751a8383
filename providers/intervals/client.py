"""This client reads one athlete's data at Intervals.icu, and writes notes and workouts to their calendar."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar
from urllib.parse import quote

from pydantic import ValidationError

from stridewatch.domain.core.days import DAY, Days
from stridewatch.domain.core.wording import plain
from stridewatch.domain.notes.note import Note
from stridewatch.domain.training.athlete import Profile
from stridewatch.domain.training.event import NOTE, OUR_PREFIX, Event
from stridewatch.domain.training.recording import INTERVALS, Lap, Recording
from stridewatch.domain.training.wellness import Wellness
from stridewatch.domain.workout.draft import Draft
from stridewatch.providers.errors import NeedsLogin, OutcomeUnknown, Refused
from stridewatch.providers.http import Http, Response
from stridewatch.providers.intervals import rows
from stridewatch.providers.rows import Listing, parse_rows, with_bad_rows_as_unread

T = TypeVar("T")

NAME = "Intervals.icu"
LONGEST_ATHLETE_NAME = 60  # characters
LONGEST_REFUSAL = 100  # characters
TRIES_FOR_AN_EVENT = 2  # a stray 404 has been seen for an event that exists

_COACHES = "WRITE"  # a follower has READ
_NO_LAPS_TO_GIVE = (404, 422)  # asking again would not help
_EMPTY_VALUES = {"description": "", "distance": 0.0, "moving_time": 0}
_DERIVED_FROM_THE_TEXT = ("workout_doc", "icu_intensity")


@dataclass(frozen=True, slots=True)
class Intervals:
    http: Http
    base_url: str
    api_key: str = field(repr=False)
    athlete_id: str = "0"  # the key's owner
    is_app_token: bool = False

    athlete_can_delete = True

    def profile(self) -> Profile:
        return self.profile_and_name()[0]

    def profile_and_name(self) -> tuple[Profile, str]:
        reply = self._send("GET", "", repeatable=True)
        if reply.status == 404:
            raise NeedsLogin(
                f"{NAME} has no athlete {self.athlete_id} at {self.base_url}. "
                "Check the settings intervals.athlete_id and intervals.base_url."
            )
        return self._one(reply, _profile_and_name)

    def coached(self) -> list[tuple[Profile, str]]:
        """Returns the profile and name of each coached athlete. Those who are only followed are left out."""
        reply = self._request("GET", f"{self.base_url}/athletes", repeatable=True)
        if not reply.ok or not isinstance(reply.data, list):
            raise reply.unreadable(NAME)
        shared = [row for row in reply.data if isinstance(row, dict) and row.get("icu_permission") == _COACHES]
        return parse_rows(shared, _profile_and_name).items

    def activities(self, days: Days) -> Listing[Recording]:
        # Whether the last day is included is undocumented, so one more is asked for at each end.
        fields = ",".join(rows.ActivityRow.model_fields)
        listing = self._list("/activities", days.padded(1), rows.recording, fields=fields)
        return with_bad_rows_as_unread(listing, INTERVALS)

    def laps(self, ids: Sequence[str]) -> dict[str, tuple[Lap, ...]]:
        """Gives the laps by activity. One that has none to give is left out."""
        reply = self._send("GET", f"/activities/{','.join(ids)}", repeatable=True, params={"intervals": "true"})
        if reply.status in _NO_LAPS_TO_GIVE and not reply.is_html:
            return {}
        if not reply.ok or not isinstance(reply.data, list):
            raise reply.unreadable(NAME)
        return dict(parse_rows(reply.data, rows.laps).items)

    def wellness(self, days: Days) -> Listing[Wellness]:
        return self._list("/wellness", days, rows.wellness)

    def events(self, days: Days) -> Listing[Event]:
        """Lists the events that start on those days. One that began earlier is not listed, even while it runs."""
        return self._list("/events", days, rows.event)

    def event(self, event_id: str) -> Event | None:
        reply = self._event_reply(event_id)
        return self._one(reply, rows.event) if reply else None

    def create_note(self, note: Note) -> Event:
        return self._create(_note_fields(note, reply=""))

    def update_note(self, event_id: str, note: Note, reply: str) -> Event | None:
        answer = self._write("PUT", f"/events/{event_id}", json=_note_fields(note, reply))
        return next(iter(parse_rows([answer.data], rows.event).items), None)

    def create_workout(self, draft: Draft) -> Event:
        fields = _workout_fields(draft, present={})
        return self._create({name: value for name, value in fields.items() if value is not None})

    def update_workout(self, event_id: str, draft: Draft, present: Draft | None = None) -> Event:
        """Returns the event as the reply shows it. It is refused unless the event is still `present`.

        An update may replace the whole event, so the athlete's other fields are fetched and sent back with it.
        """
        reply = self._event_reply(event_id)
        if reply is None:
            raise Refused(f"The workout of {draft.day} is no longer on the calendar.")
        event = self._one(reply, rows.event)
        if present and not present.is_exactly(event):
            raise Refused(f"The workout of {event.day} was changed by someone else meanwhile.")
        answer = self._write("PUT", f"/events/{event_id}", json=_workout_fields(draft, reply.data))
        return _written([answer.data])

    def delete_event(self, event_id: str) -> None:
        reply = self._send("DELETE", f"/events/{event_id}", repeatable=False)
        if reply.status != 404:
            self._accepted(reply)

    def _event_reply(self, event_id: str) -> Response | None:
        """Returns None only if the event is gone, which an error page from a proxy does not prove."""
        for _ in range(TRIES_FOR_AN_EVENT):
            reply = self._send("GET", f"/events/{event_id}", repeatable=True)
            if reply.status != 404 or reply.is_html:
                return reply
        return None

    def _create(self, fields: dict[str, Any]) -> Event:
        """Upsert is undocumented for personal keys, so it is only a second safeguard."""
        return _written(self._write("POST", "/events/bulk", params={"upsert": "true"}, json=[fields]).data)

    def _write(self, method: str, path: str, **options: Any) -> Response:
        return self._accepted(self._send(method, path, repeatable=False, **options))

    def _accepted(self, reply: Response) -> Response:
        if reply.ok:
            return reply
        if reply.is_html:
            raise reply.unreadable(NAME)  # a proxy's refusal, which may pass
        why = f"HTTP {reply.status}"
        if error := reply.fields.get("error"):
            without_key = str(error).replace(self.api_key, "")
            why += f": {plain(without_key, LONGEST_REFUSAL)}"
        raise Refused(f"{NAME} refused the write ({why}).")

    def _list(self, path: str, days: Days, parse: Callable[[Any], T], **params: str) -> Listing[T]:
        params |= {"oldest": days.first.isoformat(), "newest": days.last.isoformat()}
        reply = self._send("GET", path, repeatable=True, params=params)
        if not reply.ok or not isinstance(reply.data, list):
            raise reply.unreadable(NAME)
        return parse_rows(reply.data, parse)

    def _one(self, reply: Response, parse: Callable[[Any], T]) -> T:
        try:
            return parse(reply.data if reply.ok else None)
        except ValidationError:
            raise reply.unreadable(NAME) from None

    def _send(self, method: str, path: str, repeatable: bool, **options: Any) -> Response:
        url = f"{self.base_url}/athlete/{quote(self.athlete_id, safe='')}{path}"
        return self._request(method, url, repeatable, **options)

    def _request(self, method: str, url: str, repeatable: bool, **options: Any) -> Response:
        if self.is_app_token:
            options["headers"] = {"Authorization": f"Bearer {self.api_key}"}
        else:
            options["auth"] = ("API_KEY", self.api_key)
        reply = self.http.send(method, url, repeatable=repeatable, **options)
        if reply.status == 401 and self.is_app_token:
            raise NeedsLogin(f"{NAME} no longer accepts the app's token. Run `stridewatch connect intervals`.")
        if reply.status == 401:
            raise NeedsLogin(
                f"{NAME} does not accept the API key. Copy it from Developer Settings at "
                "https://intervals.icu/settings, then run `stridewatch init` or set STRIDEWATCH_INTERVALS__API_KEY."
            )
        # A 403 that is not JSON is Cloudflare's, and says nothing about the key.
        if reply.status == 403 and reply.data is not None:
            access = "read" if method == "GET" else "write to"
            raise NeedsLogin(
                f"{NAME} does not let this key {access} athlete {self.athlete_id}. "
                "Check the key and the setting intervals.athlete_id, or have the athlete share their account."
            )
        return reply


def _profile_and_name(row: dict[str, Any]) -> tuple[Profile, str]:
    profile = rows.profile(row)
    return profile, plain(str(row.get("name") or ""), LONGEST_ATHLETE_NAME)


def _note_fields(note: Note, reply: str) -> dict[str, str]:
    # An update may replace the whole event, so every field of ours is sent each time.
    return {
        "category": NOTE,
        "start_date_local": f"{note.day}T00:00:00",
        "end_date_local": f"{note.day + DAY}T00:00:00",
        "name": note.title,
        "description": note.description(reply),
        "external_id": OUR_PREFIX + note.key,
    }


def _workout_fields(draft: Draft, present: dict[str, Any]) -> dict[str, Any]:
    """Lay the draft over the fields that the event has at present. Its time of day is kept."""
    present_start = present.get("start_date_local") or "T00:00:00"
    present_day, _, clock = present_start.partition("T")
    fields = {
        **present,
        "category": draft.category,
        "start_date_local": f"{draft.day}T{clock}",
        "name": draft.name or "Run",
        "description": draft.description or None,
        "type": draft.sport,
        "distance": draft.distance_m or None,
        "moving_time": round(draft.moving_s or 0) or None,
        "icu_training_load": round(draft.load or 0) or None,
        "external_id": draft.external_id,
    }
    # A null may be read as "leave it as it is", so a value that must go is emptied.
    for name, empty in _EMPTY_VALUES.items():
        if fields[name] is None and present.get(name) is not None:
            fields[name] = empty
    if present_day != str(draft.day):
        fields["end_date_local"] = f"{draft.day + DAY}T00:00:00"
    if (present.get("description") or "") != draft.description:
        return {name: value for name, value in fields.items() if name not in _DERIVED_FROM_THE_TEXT}
    return fields


def _written(answer: Any) -> Event:
    events = parse_rows(answer, rows.event).items if isinstance(answer, list) else []
    if not events:
        raise OutcomeUnknown(f"{NAME}'s answer to a write was unreadable.")
    return events[0]
