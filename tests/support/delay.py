"""A slow network, on loopback."""

import asyncio
import socket
import threading
import time
from contextlib import contextmanager, suppress


@contextmanager
def delayed(port, round_trip):
    """The address of a relay to that port, which holds every byte for half the round trip each way."""

    async def carry(reader, writer):
        waiting = asyncio.Queue()

        async def take():
            with suppress(OSError):
                while chunk := await reader.read(1 << 16):
                    waiting.put_nowait((time.monotonic() + round_trip / 2, chunk))
            waiting.put_nowait(None)

        taking = asyncio.create_task(take())
        with suppress(OSError):
            while due := await waiting.get():
                await asyncio.sleep(due[0] - time.monotonic())
                writer.write(due[1])
                await writer.drain()
        taking.cancel()
        writer.close()

    async def relay(reader, writer):
        with suppress(OSError, asyncio.CancelledError):
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
            await asyncio.gather(carry(reader, far_writer), carry(far_reader, writer))
        writer.close()

    async def serve():
        async with await asyncio.start_server(relay, sock=listening):
            await asyncio.to_thread(finished.wait)

    listening, finished = socket.create_server(("127.0.0.1", 0)), threading.Event()
    # In a thread of its own, since Playwright has this one's event loop.
    threading.Thread(target=lambda: asyncio.run(serve()), daemon=True).start()
    try:
        yield f"http://127.0.0.1:{listening.getsockname()[1]}"
    finally:
        finished.set()
