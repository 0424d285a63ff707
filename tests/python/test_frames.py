"""Frames and Parquet files give the values that the frame prints."""

import subprocess
import sys
from decimal import Decimal

import pandas as pd
import polars as pl
import pytest

from topicsmith import InputError, Workspace

LATE = pd.to_datetime(["2024-03-01 23:30", "2024-03-02 23:30"]).tz_localize("America/New_York")
TEXTS = ["rocket orbit", "garlic soup"]


@pytest.fixture(params=["frame", "parquet"])
def first_hit(request, tmp_path):
    def build(frame):
        if request.param == "parquet":
            (frame.to_parquet if isinstance(frame, pd.DataFrame) else frame.write_parquet)(tmp_path / "a.parquet")
            frame = tmp_path / "a.parquet"
        return Workspace.build(frame, tmp_path / "ws", topics=1, force=True).search("rocket", method="bm25").iloc[0]

    return build


def test_zoned_times_keep_their_day(first_hit):
    assert first_hit(pd.DataFrame({"text": TEXTS, "date": LATE})).date == "2024-03-01"
    assert first_hit(pl.DataFrame({"text": TEXTS, "date": LATE.to_pydatetime().tolist()})).date == "2024-03-01"


def test_an_index_that_is_no_id_becomes_fields(first_hit):
    frame = pd.DataFrame({"text": TEXTS, "date": LATE, "shop": ["a", "a"], "till": [7, 8]})
    dated = first_hit(frame.set_index("date"))
    assert (dated.id, dated.date) == ("1", "2024-03-01")
    for index in (["shop", "till"], "shop"):
        assert first_hit(frame.drop(columns="date").set_index(index)).fields == {"shop": "a", "till": 7}
    assert first_hit(frame.set_index("till")).id == "7"


def test_decimals_and_short_floats_keep_their_digits(first_hit):
    columns = {"text": TEXTS, "id": [Decimal("12345678901234567890.10"), Decimal("2.00")], "rate": [0.1, 0.2]}
    for frame in (pd.DataFrame(columns).astype({"rate": "float32"}), pl.DataFrame(columns).cast({"rate": pl.Float32})):
        hit = first_hit(frame)
        assert (hit.id, hit.fields) == ("12345678901234567890.10", {"rate": 0.1})


def test_the_command_reads_a_folder_of_parquet_files(tmp_path):
    (tmp_path / "parts").mkdir()
    for part in "ab":
        frame = pd.DataFrame({"id": [f"{part}{n}" for n in range(5000)], "text": TEXTS * 2500})
        frame.to_parquet(tmp_path / "parts" / f"{part}.parquet")
    command = [sys.executable, "-m", "topicsmith", "import", "parts", "-o", "ws"]
    assert (
        "10,000 documents" in subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    )


def test_transactions_may_be_parquet(tmp_path):
    frame = pd.DataFrame([{"client": f"c{n % 6}", "code": 5400 + n % 4, "sum": 1.125 + n} for n in range(90)])
    frame.to_parquet(tmp_path / "a.parquet")
    options = {"client": "client", "code": "code", "amount": "sum", "weight": "amount", "topics": 2, "force": True}
    thetas = [Workspace.build(table, tmp_path / "ws", **options).theta() for table in (frame, tmp_path / "a.parquet")]
    pd.testing.assert_frame_equal(*thetas)


def test_a_damaged_parquet_file_is_named(tmp_path):
    (tmp_path / "a.parquet").write_bytes(b"PAR1\x15")
    with pytest.raises(InputError, match=r"a\.parquet: it is cut short"):
        Workspace.build(tmp_path / "a.parquet", tmp_path / "ws")
