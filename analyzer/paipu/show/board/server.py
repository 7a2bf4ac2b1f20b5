"""Serves the board's page, and passes its requests to the desk."""

import inspect
import ipaddress
import secrets
import socket
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import ifaddr
import msgspec
import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from paipu.rules.cards import NATURAL_RANKS, RANK_NAMES
from paipu.rules.games import GAMES
from paipu.show.board.desk import Desk
from paipu.show.board.guard import LARGEST_UPLOAD, Guard
from paipu.show.board.listing import Listing
from paipu.show.board.studies import StaleError
from paipu.show.web.pages import render_page
from paipu.words import catalogue, language, say
from paipu.words.errors import PaipuError

LOOPBACK = "127.0.0.1"
_SCRIPTS = (
    "viewer.js",
    "board/requests.js",
    "board/keypad.js",
    "board/study.js",
    "board/quiz.js",
    "board/home.js",
)


class BoardServer:
    """It listens from the moment that it is made, so its address can be shown before it runs."""

    def __init__(self, folder: Path, sources: Listing | None, port: int, *, on_network: bool = False) -> None:
        self._desk = Desk(folder, sources)
        try:
            self._socket = socket.create_server(("" if on_network else LOOPBACK, port))
        except OSError as error:
            raise PaipuError("board.port", port=port, reason=error.strerror or str(error)) from None
        port, secret = self._socket.getsockname()[1], secrets.token_urlsafe(16) if on_network else None
        names = [LOOPBACK, *(_own_addresses() if on_network else ())]
        self.addresses = [f"http://{name}:{port}/" + (f"?key={secret}" if secret else "") for name in names]
        """That on this machine, and then those on its networks."""
        routes = [Route("/", _page), Route("/api/{name}", self._answer, methods=["POST"])]
        hosts = [f"{name}:{port}" for name in (*names, "localhost")]
        app = Guard(Starlette(routes=routes), hosts, secret, language())
        options: dict[str, Any] = {
            "lifespan": "off",
            "ws": "none",
            "interface": "asgi3",
            "timeout_graceful_shutdown": 1,
        }
        self._server = uvicorn.Server(uvicorn.Config(app, log_level="error", proxy_headers=False, **options))

    def run(self) -> None:
        with self._socket:
            self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True

    async def _answer(self, request: Request) -> Response:
        name, status = request.path_params["name"], 200
        try:
            call = self._call(name, await request.body(), request.query_params.get("name", ""))
            answer = {} if await request.is_disconnected() else await run_in_threadpool(call)
        except ClientDisconnect:
            answer = {}
        except PaipuError as error:
            answer, status = {"error": str(error)}, 409 if isinstance(error, StaleError) else 422
        except OSError as error:
            answer, status = {"error": say("error.board.disk", reason=error.strerror or str(error))}, 507
        return Response(msgspec.json.encode(answer), status, media_type="application/json")

    def _call(self, name: str, body: bytes, file_name: str) -> Callable[[], Any]:
        if name == "take":
            return lambda: self._desk.take(file_name, body)
        try:
            arguments = msgspec.structs.asdict(msgspec.json.decode(body, type=_parameters(name)))
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise PaipuError("board.bad_request", cause=str(error)[:200]) from None
        return lambda: getattr(self._desk, name)(**arguments)


@cache
def _parameters(name: str) -> Any:
    """A struct with the parameters of that method of the desk."""
    if name.startswith("_") or name not in vars(Desk):
        raise PaipuError("board.bad_request", cause=name[:40])
    _, *parameters = inspect.signature(getattr(Desk, name)).parameters.values()
    fields: list[Any] = [
        (one.name, one.annotation) if one.default is one.empty else (one.name, one.annotation, one.default)
        for one in parameters
    ]
    return msgspec.defstruct(name, fields)


def _page(_: Request) -> Response:
    words = {
        key.removeprefix("board.page."): text
        for key, text in catalogue().items()
        if key.startswith("board.page.")
    }
    levels = [RANK_NAMES[rank] for rank in NATURAL_RANKS]
    return HTMLResponse(
        render_page(
            "board/board.html",
            _SCRIPTS,
            words=words,
            games=list(GAMES),
            levels=levels,
            language=language(),
            largest=LARGEST_UPLOAD,
        )
    )


def _own_addresses() -> list[str]:
    """Those by which a phone on the same network can reach this machine."""
    found = (one.ip for adapter in ifaddr.get_adapters() for one in adapter.ips if isinstance(one.ip, str))
    addresses = map(ipaddress.ip_address, found)
    return [str(one) for one in addresses if one.is_private and not (one.is_loopback or one.is_link_local)]
