"""Tracing servers: pulling their traces, and pushing people's verdicts back. A new one is a module and a line here."""

from calibration.errors import InputError
from calibration.monitoring.servers.client import Server
from calibration.monitoring.servers.langfuse import Langfuse
from calibration.monitoring.servers.phoenix import Phoenix

SERVERS: dict[str, type[Server]] = {server.name: server for server in (Phoenix, Langfuse)}


def server_named(name: str) -> type[Server]:
    if (found := SERVERS.get(name.strip().casefold())) is None:
        raise InputError(f"There is no kind of server {name!r}. Name {' or '.join(SERVERS)}.")
    return found
