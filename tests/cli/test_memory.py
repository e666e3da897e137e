"""The settings that keep memory level. Whether they do is for the soak to show."""

import asyncio
import gc
import ssl
import weakref
from asyncio import selector_events, sslproto
from random import Random
from types import SimpleNamespace

import pytest
import trustme

from bot.cli import memory


@pytest.fixture
def small_reads(monkeypatch):
    # These fail if asyncio renames what we set, and they undo it after the test.
    monkeypatch.setattr(selector_events._SelectorTransport, "max_size", None)
    monkeypatch.setattr(sslproto.SSLProtocol, "max_size", None)
    memory.read_sockets_in_small_pieces()


def tls_contexts():
    authority = trustme.CA()
    server = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    client = ssl.create_default_context()
    authority.issue_cert("127.0.0.1").configure_cert(server)
    authority.configure_trust(client)
    return server, client


class Receiver(asyncio.Protocol):
    def __init__(self):
        self.pieces, self.ended = [], asyncio.Event()

    def data_received(self, data):
        self.pieces.append(data)

    def connection_lost(self, error):
        self.ended.set()


@pytest.mark.parametrize("with_tls", [False, True])
async def test_a_large_answer_arrives_whole_in_small_pieces(small_reads, with_tls):
    answer = Random(0).randbytes(1_000_000)
    server_tls, client_tls = tls_contexts() if with_tls else (None, None)

    def send(reader, writer):
        writer.write(answer)
        writer.close()

    async with await asyncio.start_server(send, "127.0.0.1", 0, ssl=server_tls) as server:
        _, receiver = await asyncio.get_running_loop().create_connection(
            Receiver, *server.sockets[0].getsockname(), ssl=client_tls
        )
        await asyncio.wait_for(receiver.ended.wait(), 10)
    assert b"".join(receiver.pieces) == answer
    # With TLS, one read can complete a record and hold the whole of the next.
    assert max(map(len, receiver.pieces)) <= 2 * 16 * 1024


class Cycle:
    def __init__(self):
        self.itself = self


async def test_old_garbage_is_freed_and_a_longer_pause_is_followed_by_a_longer_wait(monkeypatch):
    waits, go_on = asyncio.Queue(), asyncio.Semaphore(0)

    async def sleep(seconds):
        waits.put_nowait(seconds)
        await go_on.acquire()

    async def next_wait():
        go_on.release()
        return await waits.get()

    times = iter([0, 0.001, 1, 1.3])
    monkeypatch.setattr(memory, "time", SimpleNamespace(thread_time=times.__next__))
    monkeypatch.setattr(memory, "asyncio", SimpleNamespace(sleep=sleep))
    thresholds = gc.get_threshold()
    collecting = asyncio.create_task(memory.schedule_full_collections())
    try:
        await waits.get()
        assert [await next_wait(), await next_wait()] == [60, 60]
        cycle = Cycle()
        gc.collect(1)  # from now on, only a full collection can free it
        garbage = weakref.ref(cycle)
        del cycle
        assert garbage() is not None
        assert await next_wait() == pytest.approx(600)
        assert garbage() is None
    finally:
        collecting.cancel()
        gc.set_threshold(*thresholds)
