"""Who may use the app, and what its pages may do."""

import base64
import hashlib
import re
import secrets

from flask import Response, request

from elobatch.app.visit import words, workspace

_POLICY = "Content-Security-Policy"
_HEADERS = {
    _POLICY: "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def refuse_strangers() -> Response | None:
    """Host stops a site that points its name at this computer; Origin, one that posts to it."""
    has_key = _is_key(request.args.get("key")) or _is_key(request.cookies.get(_cookie()))
    only_looks = request.method in ("GET", "HEAD")
    if has_key and _is_own_host() and (only_looks or request.origin == f"http://{workspace.host}"):
        return None
    return Response(words("server.forbidden"), 403, mimetype="text/plain")


def add_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    if _is_key(request.args.get("key")) and _is_own_host():
        response.set_cookie(_cookie(), workspace.key, httponly=True, samesite="Strict")
    return response


def single_file_page(html: str, *, trusted: bool) -> Response:
    """The club's page or the calculator, which may run only the script and style that stand in it.

    One that is not `trusted` may have been changed by anybody, so it gets no access to the app.
    """

    def hashes(tag: str) -> str:
        blocks = re.findall(f"<{tag}>(.*?)</{tag}>", html, re.S)
        digests = (base64.b64encode(hashlib.sha256(each.encode()).digest()).decode() for each in blocks)
        return " ".join(f"'sha256-{each}'" for each in digests) or "'none'"

    policy = (
        f"default-src 'none'; script-src {hashes('script')}; style-src {hashes('style')}; img-src data:; "
        "form-action 'none'; base-uri 'none'; frame-ancestors 'self'"
    )
    return Response(html, headers={_POLICY: policy if trusted else f"{policy}; sandbox allow-scripts"})


def _cookie() -> str:
    """Cookies know no ports, and two apps may run at once."""
    return f"elobatch-{workspace.port}"


def _is_key(text: str | None) -> bool:
    return secrets.compare_digest((text or "").encode(), workspace.key.encode())


def _is_own_host() -> bool:
    return request.headers.get("Host") == workspace.host
