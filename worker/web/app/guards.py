"""What every request to the pages has to pass: the cookie, the form's token and the limits of size."""

import hmac

from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from stridewatch.worker.web.app.form import Form, Upload

COOKIE = "stridewatch"
COOKIE_PATH = "/app"
SIGNED_IN_FOR_S = 400 * 86400  # the longest that browsers allow
LARGEST_FORM_MIB = 21  # a course may have 20
LONGEST_FIELD_BYTES = 32 * 1024
MOST_FIELDS = 40
MOST_FILES = 2

PRIVATE = {"Cache-Control": "no-store", "Referrer-Policy": "no-referrer", "X-Content-Type-Options": "nosniff"}
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    **PRIVATE,
}


def token_in(request: Request) -> str:
    return request.cookies.get(COOKIE, "")


def is_https(request: Request) -> bool:
    return "https" in (request.url.scheme, request.headers.get("X-Forwarded-Proto"))


def sign_in(response: Response, request: Request, token: str) -> None:
    """The cookie is lax, since a strict one is not sent after a link from a camera or a message."""
    response.set_cookie(
        COOKIE, token, SIGNED_IN_FOR_S, path=COOKIE_PATH, secure=is_https(request), httponly=True, samesite="lax"
    )


def sign_out(response: Response) -> None:
    response.delete_cookie(COOKIE, COOKIE_PATH)


def csrf_token(request: Request) -> str:
    return hmac.new(token_in(request).encode(errors="replace"), b"form", "sha256").hexdigest()


async def checked_form(request: Request) -> Form:
    length = request.headers.get("Content-Length", "")
    if not length.isdecimal() or "Transfer-Encoding" in request.headers:
        raise HTTPException(411, "That form came without its length, so nothing was changed.")
    if int(length) > LARGEST_FORM_MIB * 2**20:
        raise HTTPException(
            413, f"That is over {LARGEST_FORM_MIB - 1} MB, so nothing was changed. Choose a smaller file."
        )
    form = await _read(request)
    if not hmac.compare_digest(form.text("csrf").encode(errors="replace"), csrf_token(request).encode()):
        raise HTTPException(403, "That form did not come from your pages, so nothing was changed. Open them again.")
    return form


async def _read(request: Request) -> Form:
    fields: dict[str, list[str]] = {}
    uploads = {}
    try:
        async with request.form(
            max_files=MOST_FILES, max_fields=MOST_FIELDS, max_part_size=LONGEST_FIELD_BYTES
        ) as parts:
            for name, part in parts.multi_items():
                if not isinstance(part, UploadFile):
                    fields.setdefault(name, []).append(part)
                elif part.filename:
                    uploads[name] = Upload(part.filename, await part.read())
    except (HTTPException, ClientDisconnect, ValueError):
        raise HTTPException(400, "That form was too long or was cut off, so nothing was changed. Try again.") from None
    return Form(fields, uploads)
