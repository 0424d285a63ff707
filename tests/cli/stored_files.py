"""Looks inside a workspace's compressed files, with the zstd library that the command links."""

import ctypes
import struct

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
