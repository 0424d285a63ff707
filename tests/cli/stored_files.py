"""Looks at a workspace's files directly. Compressed ones are read with the zstd library that the command links."""

import contextlib
import ctypes
import fcntl
import itertools
import json
import re
import sqlite3
import struct
from pathlib import Path

STORED = Path(__file__).parents[1] / "stored"
FORMAT_1 = STORED / "format-1" / "workspace"
ZSTD = ctypes.CDLL("libzstd.so.1")
ZSTD.ZSTD_decompress.restype = ctypes.c_size_t
ZSTD.ZSTD_decompressBound.restype = ctypes.c_uint64


def readable(name, data):
    """A file's bytes; or for one of compressed blocks, what they hold."""
    if not name.endswith(".zst"):
        return data
    size = ctypes.c_size_t(struct.unpack("<Q", data[-24:-16])[0])
    text = ctypes.create_string_buffer(ZSTD.ZSTD_decompressBound(data, size))
    assert ZSTD.ZSTD_decompress(text, ctypes.c_size_t(len(text)), data, size) == len(text)
    return text.raw


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def traces(folder, pattern):
    """The matches in each file that has any."""
    found = {name: set(re.findall(pattern, readable(name, data))) for name, data in files_in(folder).items()}
    return {name: words for name, words in found.items() if words}


@contextlib.contextmanager
def locked(workspace):
    """Holds the lock as a writing command does."""
    with (workspace / ".writer.lock").open("ab") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def query(workspace, sql):
    with contextlib.closing(sqlite3.connect(workspace / "catalogue.sqlite")) as catalogue, catalogue:
        return catalogue.execute(sql).fetchall()


def stored_texts(cli, *arguments, **options):
    """Imports, and gives each document's title and text by its id, exactly as they are stored."""
    count = json.loads(cli("import", *arguments, "-o", "ws", "--force", "--json", **options).stdout)["documents"]
    segment = max((cli.folder / "ws" / "parts").glob("*-segment"))

    def rows(name):
        ends = struct.unpack_from(f"<{count}Q", (segment / f"{name}.ends").read_bytes())
        path = segment / (f"{name}.zst" if name == "texts" else name)
        values = readable(path.name, path.read_bytes())
        return [values[begin:end] for begin, end in itertools.pairwise((0, *ends))]

    titles = struct.unpack_from(f"<{count}I", (segment / "title-bytes").read_bytes())
    return {
        name.decode(): (text[:title].decode(), text[title:].decode().removeprefix("\n"))
        for name, text, title in zip(rows("ids"), rows("texts"), titles, strict=True)
    }
