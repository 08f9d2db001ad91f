"""What every request to the web server must pass, and the headers of every answer."""

from collections.abc import Callable
from typing import Any, NoReturn

from tornado.web import Finish, RequestHandler

IDLE_SECONDS = 10

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


class Guarded(RequestHandler):
    """A web site that a guest visits can point a name of its own at this machine, or call it."""

    def set_default_headers(self) -> None:
        self.set_header("Server", "P2P Arena")
        self.set_header("Content-Security-Policy", _POLICY)
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Cache-Control", "no-store")

    def prepare(self) -> None:
        is_own: Callable[[str], bool] = self.settings["is_own"]
        request, origin = self.request, self.request.headers.get("Origin")
        if not is_own(request.host_name):
            self.refuse(403, "Open this page by the address that the game shows.")
        if origin is not None and origin.lower() != f"http://{request.host.lower()}":
            self.refuse(403, "Only the game's own page can connect to it.")

    def refuse(self, status: int, why: str = "") -> NoReturn:
        self.set_status(status)
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        raise Finish(why)

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        self.finish()
