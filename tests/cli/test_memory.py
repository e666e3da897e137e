"""The settings that keep memory level. Whether they do is for the soak to show."""

import asyncio
import gc
import ssl
import weakref
from asyncio import selector_events, sslproto
from random import Random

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


@pytest.fixture
async def collecting(monkeypatch):
    monkeypatch.setattr(memory, "_LOADED_WITHIN_SECONDS", 0)
    monkeypatch.setattr(memory, "_CHECK_SECONDS", 0.001)
    thresholds = gc.get_threshold()
    task = asyncio.create_task(memory.collect_garbage_as_memory_grows())
    await asyncio.sleep(0.01)
    yield
    task.cancel()
    gc.set_threshold(*thresholds)


class Cycle:
    def __init__(self):
        self.itself = self


async def test_a_full_collection_waits_for_memory_to_grow(collecting):
    cycle = Cycle()
    gc.collect(1)  # from now on, only a full collection can free it
    garbage = weakref.ref(cycle)
    del cycle
    for _ in range(200):
        kept = [[] for _ in range(2000)]
        await asyncio.sleep(0)
    assert garbage() is not None

    kept += [[] for _ in range(50_000)]
    await asyncio.sleep(0.01)
    assert garbage() is None
