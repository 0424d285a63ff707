"""Archives and compressed files that are damaged, or made on other systems."""

import bz2
import gzip
import io
import lzma
import subprocess
import tarfile
import unicodedata

import pytest
from document_files import zip_of
from stored_files import stored_texts


def ids_of(cli, name, content=None, *options):
    if content is not None:
        (cli.folder / name).write_bytes(content)
    return list(stored_texts(cli, name, *options))


def zstd(data, *options):
    return subprocess.run(["zstd", "-q", *options], input=data, capture_output=True, check=True).stdout


@pytest.mark.parametrize("compress", [bz2.compress, gzip.compress, lzma.compress, zstd])
def test_every_stream_of_a_file_is_read_or_it_is_refused(cli, compress):
    first, second = compress(b"one line\n"), compress(b"and another\n")
    assert ids_of(cli, "whole", compress(b"") + first + second + bytes(8)) == ["1", "2"]
    for damaged in (b"x" + second[1:], second[:2], second[:-3]):
        (cli.folder / "damaged").write_bytes(first + damaged)
        assert "cut short or damaged" in cli("import", "damaged", "-o", "no", status=1).stderr


def test_zstd_with_the_longest_window(cli):
    assert ids_of(cli, "a.zst", zstd(b"one line\nand another\n", "--long=31", "-1")) == ["1", "2"]


def test_a_cut_tar_is_refused_wherever_it_is_cut(cli):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name in ("a.txt", "b.txt", "c.txt"):
            member = tarfile.TarInfo(name)
            member.size = 4
            archive.addfile(member, io.BytesIO(b"word"))
    assert ids_of(cli, "a.tar", packed.getvalue()) == ["a.txt", "b.txt", "c.txt"]
    for size in (2048, 2100, 2562, 2600):
        (cli.folder / "a.tar").write_bytes(packed.getvalue()[:size])
        assert "cut short" in cli("import", "a.tar", "-o", "no", status=1).stderr, size


@pytest.mark.parametrize(
    ("name", "encoding", "options"),
    [
        ("Отчёты/Итоги года.txt", "cp866", []),
        ("Größe/été.txt", "cp850", []),
        ("报告/总结.txt", "gbk", ["--encoding", "gbk"]),
    ],
)
def test_names_in_a_zip_from_windows(cli, name, encoding, options):
    raw = name.encode(encoding)
    stand_in = "x" * len(raw)
    file = zip_of({stand_in: "words", "a.txt": "words"}).replace(stand_in.encode(), raw)
    assert ids_of(cli, "a.zip", file, *options) == sorted(["a.txt", name])


def test_decomposed_names_give_one_id_in_a_folder_and_its_zip(cli):
    names = ["café.txt", "май.txt"]
    files = {unicodedata.normalize("NFD", name): "words" for name in names}
    (cli.folder / "docs").mkdir()
    for name, text in files.items():
        (cli.folder / "docs" / name).write_text(text)
    assert ids_of(cli, "docs") == ids_of(cli, "a.zip", zip_of(files)) == names
