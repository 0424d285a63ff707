"""What the command shows and exports of a workspace, as plain values."""

import csv
import io

import pytest


def subject_topics(cli, **options):
    """By id, without the background."""
    flags = [f"--{name}={value}" for name, value in options.items() if value is not None]
    return {topic["id"]: topic for topic in cli.json("topics", "ws", *flags)["topics"] if not topic["background"]}


def exported_text(cli, name, *options, workspace="ws"):
    cli("export", workspace, "-o", "out", "--force", *options)
    return (cli.folder / "out" / name).read_bytes().decode("utf-8-sig")


def exported_rows(cli, name, *options, workspace="ws"):
    return list(csv.DictReader(io.StringIO(exported_text(cli, name, *options, workspace=workspace), newline="")))


def token_lines(cli, workspace="ws"):
    """The corpus in Vowpal Wabbit's format."""
    return exported_text(cli, "corpus.vw", "--format", "vw", workspace=workspace).splitlines()


def main_topics(cli):
    return {row["id"]: row["topic"] for row in exported_rows(cli, "documents.csv")}


def stored_ids(cli, workspace="ws"):
    return [row["id"] for row in exported_rows(cli, "theta.csv", workspace=workspace)]


def stored_thetas(cli):
    """In the documents' order, as `infer` lists its own."""
    return [[float(cell) for cell in list(row.values())[1:]] for row in exported_rows(cli, "theta.csv")]


def assert_inferred_as_stored(cli, source, tolerance, count=None):
    """`source` holds the workspace's documents, or the first `count` of them."""
    for stored, inferred in zip(stored_thetas(cli)[:count], cli.json("infer", "ws", source)["documents"], strict=True):
        assert inferred["theta"] == pytest.approx(stored, abs=tolerance), (inferred, stored)
