"""The server, which hands out the page and the players' view, and nothing else."""

import asyncio
import socket
from hmac import compare_digest
from http import HTTPStatus

import msgspec
import uvicorn
from starlette.responses import Response
from starlette.types import Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol

from ..storage import shared_page
from ..storage.live_view import LiveView


class Site:
    """Two paths, `/KEY` and `/KEY.json`. No path is ever looked up on a disk."""

    def __init__(self, key: str, live: LiveView) -> None:
        self._page_path = f"/{key}".encode()
        self._live = live
        self._encoded_view = msgspec.json.encode(live.view)
        self._headers = {
            "Content-Security-Policy": f"{shared_page.policy()}; frame-ancestors 'none'",
            "Cache-Control": "no-store",
            "Referrer-Policy": "no-referrer",
            "X-Content-Type-Options": "nosniff",
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._respond(scope["method"], scope["raw_path"])(scope, receive, send)

    def _respond(self, method: str, path: bytes) -> Response:
        if not compare_digest(path.removesuffix(b".json"), self._page_path):
            return self._refusal(HTTPStatus.NOT_FOUND)
        if method not in ("GET", "HEAD"):
            return self._refusal(HTTPStatus.METHOD_NOT_ALLOWED, Allow="GET, HEAD")
        if path.endswith(b".json"):
            return self._view()
        return Response(shared_page.html(), headers=self._headers, media_type="text/html")

    def _view(self) -> Response:
        if self._live.refresh():
            self._encoded_view = msgspec.json.encode(self._live.view)
        if not self._live.is_live:
            return self._refusal(HTTPStatus.SERVICE_UNAVAILABLE)
        return Response(self._encoded_view, headers=self._headers, media_type="application/json")

    def _refusal(self, status: HTTPStatus, **headers: str) -> Response:
        return Response(status.phrase, status, self._headers | headers, "text/plain")


class ImpatientConnection(H11Protocol):
    """uvicorn waits for ever for a request to end, so stalled clients could use up its sockets."""

    patience = 10.0  # seconds for each request and its answer

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_waiting()

    def on_response_complete(self) -> None:
        self._deadline.cancel()
        self._start_waiting()
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        super().connection_lost(exc)

    def _start_waiting(self) -> None:
        self._deadline = self.loop.call_later(self.patience, self.transport.abort)


def serve(site: Site, listener: socket.socket) -> None:
    """Until a signal ends it. It logs nothing, since anyone on the network could fill a log."""
    config = uvicorn.Config(
        site,
        http=ImpatientConnection,
        ws="none",
        lifespan="off",
        log_level="critical",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        date_header=False,
        timeout_graceful_shutdown=1,
    )
    uvicorn.Server(config).run([listener])
