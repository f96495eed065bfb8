"""The commands that start the app."""

import os
import shutil
import sys
import tempfile
import webbrowser
from pathlib import Path
from threading import Thread
from typing import Annotated

import typer

from annotator.cli.common import Db, open_database, say, warn


def serve(
    # Not JUDGEPROOF_PORT, which Kubernetes sets to a URL wherever a service has that name.
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", envvar="JUDGEPROOF_LISTEN_HOST", help="0.0.0.0 opens it to your network.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(metavar="N", envvar="JUDGEPROOF_LISTEN_PORT", min=0, max=65535)] = 8501,
    url: Annotated[
        str | None, typer.Option(metavar="BASE", envvar="JUDGEPROOF_URL", help="The public address, behind a proxy.")
    ] = None,
    traces: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="PATH",
            envvar="JUDGEPROOF_TRACES",
            exists=True,
            help="Traces, or a folder of them, for the Production page.",
        ),
    ] = None,
    db: Db = None,
    study: Annotated[str | None, typer.Option(hidden=True)] = None,  # it serves them all: a link names its study
) -> None:
    """Run the app. The first time, this prints a lead's link."""
    from annotator.app import launch
    from annotator.app.site import Site
    from annotator.review.sign_in import AccessSettings
    from annotator.review.team import address_of, checked_base, first_lead_token, is_local, link_to

    access = AccessSettings.from_environment()
    port = launch.free_port(host, port)
    address = address_of(host, port)
    public_url = checked_base(url) if url else None
    site = Site(open_database(db, create=True), public_url, traces=tuple(traces or ()), access=access)
    if not is_local(address) and not (site.url or "").startswith("https"):
        warn("Links and ratings cross the network unencrypted. Beyond a network that you trust, use an HTTPS proxy.")

    def started() -> None:
        say(f"Serving {site.database.name} at {address}. Stop with Ctrl+C.")
        if access.has_sign_in:
            say("To name a lead: `judgeproof invite NAME --lead --email ADDRESS`.")
        elif not access.first_link:
            say("For a lead's link: `judgeproof invite NAME --lead`.")
        elif token := first_lead_token(site.database, once=(in_log := not sys.stdout.isatty())):
            say(
                "The lead's link. It works once, as this may be a log:"
                if in_log
                else "The lead's link, shown only now:"
            )
            typer.echo(link_to(site.url or address, token))

    launch.serve(site, host, port, started=started, stopped=site.database.close)


def demo(
    port: Annotated[int | None, typer.Option(metavar="N", min=0, max=65535, help="Else 8501, or any free one.")] = None,
    browser: Annotated[bool, typer.Option(help="Open it in the browser.")] = True,
) -> None:
    """Look round a simulated study. Nothing is kept."""
    from annotator.app import launch
    from annotator.app.site import Site
    from annotator.demo.build import build_demo
    from annotator.demo.traces import add_traces
    from annotator.review import notify
    from annotator.review.team import address_of, link_to
    from annotator.store.database import Database
    from calibration.errors import InputError

    os.environ.pop(notify.VARIABLE, None)  # the team is not to hear of simulated releases
    host = "127.0.0.1"
    try:
        port = launch.free_port(host, launch.USUAL_PORT if port is None else port)
    except InputError:
        if port is not None:
            raise
        port = launch.free_port(host, 0)
    folder = Path(tempfile.mkdtemp(prefix="judgeproof-demo-"))
    database = Database(str(folder / "demo.db"), create=True)
    link = link_to(address_of(host, port), build_demo(database))
    site = Site(database, cookie="judgeproof_demo", traces=(add_traces(database, folder),))

    def started() -> None:
        say("The demo's reviewers, judges and traces are simulated, and nothing is kept. Stop with Ctrl+C. Open:")
        typer.echo(link)
        if browser:
            Thread(target=webbrowser.open, args=[link], daemon=True).start()

    def stopped() -> None:
        database.close()
        shutil.rmtree(folder, ignore_errors=True)

    launch.serve(site, host, port, started=started, stopped=stopped)
