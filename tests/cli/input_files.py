"""Writes inputs into the command's folder. Each function gives the file's name back."""

import csv
import io
import struct


def put(cli, name, content):
    path = cli.folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


def write_csv(cli, name, rows, above="", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return put(cli, name, above + text.getvalue())


def write_npy(cli, name, rows):
    header = repr({"descr": "<f4", "fortran_order": False, "shape": (len(rows), len(rows[0]))}).encode() + b"\n"
    cells = [cell for row in rows for cell in row]
    return put(cli, name, b"\x93NUMPY\1\0" + struct.pack(f"<H{len(header)}s{len(cells)}f", len(header), header, *cells))
