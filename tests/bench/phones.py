"""What 50 phones cost the GM. They poll from a process of their own, as often as the page does."""

import asyncio
import multiprocessing
import re
from contextlib import contextmanager
from statistics import median
from urllib.parse import urlsplit

from tests.terminal import VITALS, Terminal

from . import encounters

PHONES = 50
PAUSE = 0.4  # seconds between polls
SPELLS = 4  # with phones and without, by turns, so a busy moment slows both alike
KEYS = 30  # in a spell
MOST = 1.2


def row(folder, press):
    """The benchmark's row. `press(terminal, key)` times one key."""
    alone, polled = [], []
    with Terminal(VITALS, encounters.fight(folder / "served.toml", 12)) as console:
        url = _start_serving(console)
        for _ in range(SPELLS):
            with _phones(url):
                polled += [press(console, "n")[0] for _ in range(KEYS)]
            alone += [press(console, "n")[0] for _ in range(KEYS)]
    return f"Next turn, {PHONES} phones polling", median(polled), "ms", median(alone), MOST


def _start_serving(console):
    console.wait_for("help")
    console.send(":serve port=0\r")
    address = re.compile(r"http://\S+/[0-9a-f]{32}")
    url = address.search(console.wait_for(address.search))[0]
    console.send("\r")
    console.drain(0.5)
    return urlsplit(url)


@contextmanager
def _phones(url):
    answered = multiprocessing.Semaphore(0)
    process = multiprocessing.Process(target=_run_phones, args=(url, answered))
    process.start()
    try:
        for _ in range(PHONES):
            assert answered.acquire(timeout=30), "a phone got no answer"
        yield
        assert process.is_alive(), "a phone was refused"
    finally:
        process.kill()
        process.join()


def _run_phones(url, answered):
    async def all_phones():
        await asyncio.gather(*(_phone(url, place, answered) for place in range(PHONES)))

    asyncio.run(all_phones())


async def _phone(url, place, answered):
    await asyncio.sleep(PAUSE * place / PHONES)
    link = await asyncio.open_connection(url.hostname, url.port)
    await _poll(url, *link)
    answered.release()
    while True:
        await asyncio.sleep(PAUSE)
        await _poll(url, *link)


async def _poll(url, reader, writer):
    writer.write(f"GET {url.path}.json HTTP/1.1\r\nHost: {url.netloc}\r\n\r\n".encode())
    headers = await reader.readuntil(b"\r\n\r\n")
    assert headers.startswith(b"HTTP/1.1 200"), headers
    await reader.readexactly(int(re.search(rb"content-length: ([0-9]+)", headers)[1]))
