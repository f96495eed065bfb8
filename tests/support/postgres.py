import os
import secrets
from contextlib import contextmanager

import psycopg
import pytest


@contextmanager
def fresh_postgres(options=""):
    """The URL of a new database on the server that $JUDGEPROOF_TEST_POSTGRES names."""
    server = os.environ.get("JUDGEPROOF_TEST_POSTGRES")
    if not server:
        pytest.skip("$JUDGEPROOF_TEST_POSTGRES names no server, such as postgresql://postgres@127.0.0.1:5432")
    name = f"judgeproof_test_{secrets.token_hex(6)}"
    with psycopg.connect(f"{server}/postgres", autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name} {options}")
        try:
            yield f"{server}/{name}"
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
