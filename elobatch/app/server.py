"""Starting and stopping the app."""

import errno
import gc
import logging
import os
import secrets
import signal
import socket
import tempfile
import threading
import time
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from elobatch.app.workspace import HOST, Workspace
from elobatch.locales.words import Words
from elobatch.model.inputs import limits
from elobatch.model.problems.messages import UsageError

_FORM_BYTES = 1024**2
_LAST_ANSWER_SECONDS = 0.2


def serve(
    folder: Path | None, port: int, words: Words, announce: Callable[[str], None], *, browser: bool
) -> None:
    """Run the app on a local port until Quit, Ctrl-C or a signal, and open it if `browser` is set.

    `announce` gets the address.
    """
    if folder and not folder.is_dir():
        raise UsageError(words("server.no-folder", value=folder))
    with (
        _listening_socket(port, words) as listener,
        tempfile.TemporaryDirectory(prefix="elobatch-", ignore_cleanup_errors=True) as scratch,
        suppress(KeyboardInterrupt),
    ):
        tempfile.tempdir = scratch  # The server spools uploads there too.
        workspace = Workspace(listener.getsockname()[1], secrets.token_urlsafe(24), Path(scratch), folder)
        for name in {"SIGTERM", "SIGHUP", "SIGBREAK"} & signal.Signals.__members__.keys():
            signal.signal(signal.Signals[name], signal.default_int_handler)
        announce(workspace.address)
        if browser:  # It starts while the library loads, and its request waits at the socket.
            threading.Thread(target=webbrowser.open, args=[workspace.address], daemon=True).start()
        _serve_until_quit(listener, workspace)


def _listening_socket(port: int, words: Words) -> socket.socket:
    """Return a socket that listens on this local port. Raises UsageError if the port cannot be had."""
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        cause = os.strerror(error.errno or errno.EADDRINUSE)
        raise UsageError(words("server.no-port", port=port, cause=cause)) from None


def _serve_until_quit(listener: socket.socket, workspace: Workspace) -> None:
    """Serve the app's requests on the socket with waitress, and block until the user quits."""
    from waitress.server import create_server

    from elobatch.app.site import create_site

    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        create_site(workspace),
        sockets=[listener.dup()],
        threads=8,
        max_request_body_size=limits.FILE_BYTES + _FORM_BYTES,
    )
    gc.freeze()  # The libraries stay, and need not be searched for cycles.
    threading.Thread(target=server.run, daemon=True).start()
    # On Windows, only a wait with a limit hears Ctrl-C.
    while not workspace.quitting.wait(0.5):
        pass
    time.sleep(_LAST_ANSWER_SECONDS)
