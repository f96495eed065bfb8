"""Starting the server."""

import signal
import socket
import sys
import tomllib
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from importlib.resources import files
from typing import Any

import streamlit as st
from starlette.middleware import Middleware

from annotator.app.desk_workers import DeskWorkers
from annotator.app.logs import LOG, set_up_logs
from annotator.app.main import show_app
from annotator.app.routes import AppRoutes, OwnOriginOnly, database_unreachable
from annotator.app.shell import shell_route
from annotator.app.site import Site
from annotator.store.database import DatabaseError
from calibration.errors import InputError

USUAL_PORT = 8501
# Passing a save on takes the interpreter's lock many times. At the default of 5 ms, that crawls beside a report.
_SWITCH_SECONDS = 0.0002


def free_port(host: str, port: int) -> int:
    """The port, or any free one for 0."""
    try:
        with socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            return int(probe.getsockname()[1])
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise InputError(
            f"Can't serve on {host}, port {port}: {cause}. Choose another with --port or --host."
        ) from None


def streamlit_config(host: str, port: int, url: str | None) -> dict[str, Any]:
    """Our settings for Streamlit. It looks for its files beside the console script, so they are passed in."""
    folder = files("judgeproof_data") / "streamlit"
    sections = tomllib.loads((folder / "config.toml").read_text(encoding="utf-8"))
    config = {f"{section}.{name}": value for section, options in sections.items() for name, value in options.items()}
    config |= {"theme.base": str(folder / "theme.toml"), "server.address": host, "server.port": port}
    return config | ({"server.corsAllowedOrigins": [url]} if url else {})


def serve(site: Site, host: str, port: int, *, started: Callable[[], None], stopped: Callable[[], None]) -> None:
    """Runs the app until it is stopped."""

    @asynccontextmanager
    async def lifespan(_: st.App) -> AsyncIterator[None]:
        started()
        yield
        workers.stop()
        stopped()
        LOG.info("Stopped.")

    def script() -> None:
        show_app(site)

    set_up_logs()
    # The server finishes what it is doing, then passes the signal on to here. Being told to stop is no failure.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    sys.setswitchinterval(_SWITCH_SECONDS)
    workers = DeskWorkers(site.database)
    routes = AppRoutes(site, workers).routes()
    if site.access.has_sign_in:
        # Here, so that a server without it never loads Authlib.
        from annotator.app.sign_in import SignInRoutes

        routes += SignInRoutes(site).routes()
    app = st.App(
        script,
        routes=[*routes, shell_route()],
        middleware=[Middleware(OwnOriginOnly, url=site.url)],
        exception_handlers={DatabaseError: database_unreachable},
        lifespan=lifespan,
    )
    app.run(config=streamlit_config(host, port, site.url))
