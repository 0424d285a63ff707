"""The requests that fetch an encoder. The wheel makes them through Python, since a system may have no libcurl."""

import ssl
import urllib.request
from collections.abc import Iterator


def request(
    url: str, is_head: bool, headers: dict[str, str], timeout: int, certificates: str | None
) -> Iterator[tuple[int, dict[str, str]] | bytes]:
    """The status and the headers, and then the body in pieces. The library follows redirects and checks the rest."""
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
