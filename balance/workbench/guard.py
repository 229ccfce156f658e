"""Only the browser that was given the first address may use the server, and only from the server's own page."""

import secrets
from dataclasses import dataclass, field
from typing import NoReturn

import bottle

from balance.i18n import LANGUAGES, _, speaking

HOST, MOST_BYTES = "127.0.0.1", 2_000_000
_OWN_PAGE = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; font-src 'self' data:; frame-ancestors 'none'"
# A report has scripts of its own, and could be a stranger's file. It gets no access to the server.
_REPORT = "sandbox allow-scripts allow-modals allow-popups allow-downloads; default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; font-src data:"


def _refuse() -> NoReturn:
    lines = []
    for language in LANGUAGES:
        with speaking(language):
            lines.append(_("Use the whole address that balance printed when it started, or start it again."))
    raise bottle.HTTPResponse("\n".join(lines), 403, {"Content-Type": "text/plain; charset=utf-8"})


@dataclass
class Guard:
    port: int
    token: str = field(default_factory=lambda: secrets.token_urlsafe(24))

    @property
    def first_address(self) -> str:
        return f"http://{HOST}:{self.port}/?token={self.token}"

    def _is_token(self, given: str | None) -> bool:
        return secrets.compare_digest((given or "").encode(), self.token.encode())

    def before(self) -> None:
        request, cookie = bottle.request, f"balance-{self.port}"
        host = request.get_header("Host")
        if host not in (f"{HOST}:{self.port}", f"localhost:{self.port}"):
            _refuse()
        if request.path == "/" and self._is_token(request.query.get("token")):
            bottle.response.set_cookie(cookie, self.token, httponly=True, samesite="lax", path="/")
            bottle.redirect("/")
        origin = request.get_header("Origin", f"http://{host}" if request.method == "GET" else "")
        if not self._is_token(request.get_cookie(cookie)) or origin != f"http://{host}":
            _refuse()

    def after(self) -> None:
        policy = _REPORT if bottle.request.path.startswith("/reports/") else _OWN_PAGE
        headers = {"Content-Security-Policy": policy, "X-Content-Type-Options": "nosniff", "Cache-Control": "no-store"}
        bottle.response.headers.update(headers | {"Referrer-Policy": "same-origin"})
