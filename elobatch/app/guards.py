"""Who may use the app, and what its pages may do."""

import base64
import hashlib
import re
import secrets

from flask import Response, render_template, request

from elobatch.app.visit import workspace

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
    """Return a 403 response unless the request has the app's key, its Host and, to post, its Origin.

    Host stops a site that points its name at this computer; Origin, one that posts to it.
    """
    has_key = _is_key(request.args.get("key")) or _is_key(request.cookies.get(_key_cookie_name()))
    only_looks = request.method in ("GET", "HEAD")
    if has_key and _is_own_host() and (only_looks or request.origin == f"http://{workspace.host}"):
        return None
    return Response(render_template("forbidden.html", is_a_page=only_looks and _is_own_host()), 403)


def add_headers(response: Response) -> Response:
    """Add the security headers to a response, and the key's cookie if the URL had the right key."""
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    if _is_key(request.args.get("key")) and _is_own_host():
        response.set_cookie(_key_cookie_name(), workspace.key, httponly=True, samesite="Strict")
    return response


def single_file_page(html: str, *, trusted: bool) -> Response:
    """Return the club's page or the calculator as a response that runs only its own script and style.

    One that is not `trusted` may have been changed by anybody, so it gets no access to the app.
    """

    def hashes(tag: str) -> str:
        """Return the Content-Security-Policy hashes of the page's inline blocks with this tag."""
        blocks = re.findall(f"<{tag}>(.*?)</{tag}>", html, re.S)
        digests = (base64.b64encode(hashlib.sha256(each.encode()).digest()).decode() for each in blocks)
        return " ".join(f"'sha256-{each}'" for each in digests) or "'none'"

    policy = (
        f"default-src 'none'; script-src {hashes('script')}; style-src {hashes('style')}; img-src data:; "
        "form-action 'none'; base-uri 'none'; frame-ancestors 'self'"
    )
    return Response(html, headers={_POLICY: policy if trusted else f"{policy}; sandbox allow-scripts"})


def _key_cookie_name() -> str:
    """Return the name of the key's cookie.

    It has the port in it, since cookies know no ports and two apps may run at once.
    """
    return f"elobatch-{workspace.port}"


def _is_key(text: str | None) -> bool:
    """True if the text is the app's secret key, compared in constant time."""
    return secrets.compare_digest((text or "").encode(), workspace.key.encode())


def _is_own_host() -> bool:
    """True if the request's Host header is the address and port that the app listens on."""
    return request.headers.get("Host") == workspace.host
