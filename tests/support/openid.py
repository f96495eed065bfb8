"""A real OpenID provider on loopback."""

import json
import shutil
import subprocess
import time
from contextlib import contextmanager, suppress
from urllib.request import urlopen

import pytest

from tests.support.app import free_port

# Its last release for Python 3.11 needs an older Authlib than ours, so it runs in an environment of its own.
_PROGRAM = ["uv", "tool", "run", "--quiet", "--with", "authlib==1.6.*", "oidc-provider-mock==0.3.4"]


@contextmanager
def openid_provider(accounts):
    """The issuer's address. `accounts` has each subject's claims."""
    if not shutil.which("uv"):
        pytest.skip("uv is not on PATH")
    port = free_port()
    users = [f"--user-claims={json.dumps({'sub': subject} | claims)}" for subject, claims in accounts.items()]
    with subprocess.Popen([*_PROGRAM, f"--port={port}", "--require-nonce=true", *users]) as process:
        try:
            _wait_for(f"http://127.0.0.1:{port}/.well-known/openid-configuration", process)
            yield f"http://localhost:{port}"
        finally:
            process.terminate()


def _wait_for(url, process):
    deadline = time.monotonic() + 120
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), urlopen(url, timeout=30):
            return
        time.sleep(0.1)
    raise AssertionError("The OpenID provider didn't start")
