"""The requests that fetch an encoder. The wheel makes them through Python, since a system may have no libcurl."""

import contextlib
import queue
import ssl
import threading
import urllib.request
from collections.abc import Generator, Iterator
from typing import TypeAlias

_Piece: TypeAlias = tuple[int, dict[str, str]] | bytes


def request(
    url: str, is_head: bool, headers: dict[str, str], timeout: int, certificates: str | None
) -> Iterator[_Piece]:
    """The status and the headers, and then the body in pieces. The library follows redirects and checks the rest.

    It looks for Ctrl-C between pieces, so in a silence the status and headers so far are repeated.
    """
    arrived: queue.SimpleQueue[_Piece | Exception | None] = queue.SimpleQueue()
    is_wanted: queue.SimpleQueue[bool] = queue.SimpleQueue()

    def fetch() -> None:
        try:
            with contextlib.closing(_pieces(url, is_head, headers, timeout, certificates)) as pieces:
                while is_wanted.get():
                    arrived.put(next(pieces, None))
        except Exception as error:
            arrived.put(error)

    # A name's look-up cannot be interrupted, so the thread is left to end by itself, and must not hold up an exit.
    threading.Thread(target=fetch, daemon=True).start()
    head: _Piece = (0, {})
    try:
        is_wanted.put(True)
        while True:
            try:
                piece = arrived.get(timeout=0.1)
            except queue.Empty:
                yield head
                continue
            if piece is None:
                return
            if isinstance(piece, Exception):
                raise piece
            if isinstance(piece, tuple):
                head = piece
            is_wanted.put(True)
            yield piece
    finally:
        is_wanted.put(False)


def _pieces(
    url: str, is_head: bool, headers: dict[str, str], timeout: int, certificates: str | None
) -> Generator[_Piece, None, None]:
    opener = urllib.request.OpenerDirector()
    opener.add_handler(urllib.request.ProxyHandler())
    opener.add_handler(urllib.request.HTTPHandler())
    opener.add_handler(urllib.request.HTTPSHandler(context=ssl.create_default_context(cafile=certificates)))
    opener.add_handler(urllib.request.UnknownHandler())
    asked = urllib.request.Request(url, headers=headers, method="HEAD" if is_head else "GET")
    with opener.open(asked, timeout=timeout) as answer:
        yield answer.status, {name.lower(): value for name, value in answer.headers.items()}
        while piece := answer.read1(1 << 18):
            yield piece
