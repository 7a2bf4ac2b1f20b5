"""Refuses every request that does not come from the board's own page, or that is too large."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass

from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from paipu.log.limits import MEGABYTE
from paipu.words import say, use_language

LARGEST_UPLOAD = 8 * MEGABYTE
_HEADERS = {
    "cache-control": "no-store",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
}


@dataclass(frozen=True)
class Guard:
    app: ASGIApp
    hosts: Collection[str]
    """Each name of the server, with its port. Any other could be a stranger's page that points at us."""
    secret: str | None
    language: str

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] += [(name.encode(), value.encode()) for name, value in _HEADERS.items()]
            await send(message)

        request = Request(scope)
        asked = request.query_params.get("lang")
        use_language(asked if asked in ("en", "zh") else self.language)
        await (self._answer_in_its_place(request) or self.app)(scope, receive, send_with_headers)

    def _answer_in_its_place(self, request: Request) -> Response | None:
        headers, host = request.headers, request.headers.get("host")
        is_foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site") and request.url.path != "/"
        if (
            host not in self.hosts
            or headers.get("origin", f"http://{host}") != f"http://{host}"
            or is_foreign
        ):
            return _refusal(403, say("error.board.stranger"))
        cookie = f"paipu-{request.url.port}"
        if self.secret and not self._is_the_secret(request.cookies.get(cookie)):
            if not self._is_the_secret(request.query_params.get("key")):
                return _refusal(403, say("error.board.no_key"))
            response = RedirectResponse("/")
            response.set_cookie(cookie, self.secret, httponly=True, samesite="lax")
            return response
        length = headers.get("content-length", "")
        if request.method == "POST" and not (length.isdecimal() and int(length) <= LARGEST_UPLOAD):
            return _refusal(413, say("error.board.too_large", megabytes=LARGEST_UPLOAD // MEGABYTE))
        return None

    def _is_the_secret(self, text: str | None) -> bool:
        return secrets.compare_digest((text or "").encode(), (self.secret or "").encode())


def _refusal(status: int, text: str) -> Response:
    return JSONResponse({"error": text}, status)
