"""The server's memory while it takes a large file, and what is left of one that is cut off."""

import http.client
import shutil
import time
from urllib.parse import SplitResult, urlsplit

from commands import parser_of, peak_megabytes, serving

PIECE = b"some words of text\n" * 55_188  # a mebibyte, nearly
PIECES = 1024


def send(address: SplitResult, name: str, pieces: int) -> None:
    """Promises the whole file, and hangs up after `pieces` of it."""
    connection = http.client.HTTPConnection(address.netloc)
    connection.putrequest("POST", f"/uploads?name={name}&{address.query}")
    connection.putheader("Content-Length", str(PIECES * len(PIECE)))
    connection.endheaders()
    for _ in range(pieces):
        connection.send(PIECE)
    if pieces == PIECES and (status := connection.getresponse().status) != 200:
        raise RuntimeError(f"the upload got {status}")
    connection.close()


def main() -> None:
    args = parser_of(__doc__, "--binary", "--work").parse_args()
    folder = args.work / "uploaded"
    shutil.rmtree(folder, ignore_errors=True)
    with serving(args.binary, folder) as (url, server):
        address = urlsplit(url)
        before = peak_megabytes(server)
        send(address, "cut.txt", PIECES // 2)
        time.sleep(1)
        print(f"Cut off half way, it left {sum(path.is_file() for path in folder.rglob('*'))} files.")
        start = time.perf_counter()
        send(address, "whole.txt", PIECES)
        print(
            f"{PIECES * len(PIECE) / 1e9:.2f} GB took {time.perf_counter() - start:.1f} s. The server's peak "
            f"went from {before:.0f} to {peak_megabytes(server):.0f} MB."
        )
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
