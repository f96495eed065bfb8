"""The desk's exchanges run in processes of their own, so that a lead's report never holds up a save."""

import asyncio
import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache

from pydantic import TypeAdapter

from annotator.review.desk.exchange import DeskState, Sync, sync
from annotator.store.database import Database, DatabaseError

_WORKERS = 2
_REPLY = TypeAdapter(DeskState)
_database = cache(Database)


def _end_with_server() -> None:
    def watch() -> None:
        if server := multiprocessing.parent_process():
            server.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def _warm_up(location: str) -> None:
    _database(location)


def _exchange(location: str, token: str, body: bytes) -> bytes:
    return _REPLY.dump_json(sync(_database(location), token, Sync.model_validate_json(body)))


class DeskWorkers:
    """A pool of processes that answer the desks. It starts anew if one of them dies."""

    def __init__(self, database: Database) -> None:
        self.location = database.location
        self.pool = self._started()

    def _started(self) -> ProcessPoolExecutor:
        pool = ProcessPoolExecutor(_WORKERS, multiprocessing.get_context("spawn"), _end_with_server)
        pool.submit(_warm_up, self.location)
        return pool

    async def exchange(self, token: str, body: bytes) -> bytes:
        pool = self.pool
        try:
            return await asyncio.wrap_future(pool.submit(_exchange, self.location, token, body))
        except BrokenProcessPool:
            if pool is self.pool:
                self.pool = self._started()
            raise DatabaseError("A worker has stopped.") from None

    def stop(self) -> None:
        self.pool.shutdown(cancel_futures=True)
