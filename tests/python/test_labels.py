import datetime

import pandas as pd
import pytest

import topicsmith

ADDED = ["topic", "topic_name", "topic_weight"]


@pytest.fixture
def table(rows):
    numbers = range(len(rows))
    return pd.DataFrame(rows).assign(
        Score=[n / 4 if n % 5 else None for n in numbers], Count=numbers, Done=[n % 2 == 0 for n in numbers]
    )


def test_a_frame_comes_back_with_its_topics(table, tmp_path):
    table = table.assign(tags=[["a", str(n)] for n in table.index], code="007")
    table["large"] = pd.Series([2**60 + 1, *[None] * (len(table) - 1)], dtype=object)
    workspace = topicsmith.Workspace.build(table, tmp_path / "ws", topics=3)
    labelled = workspace.label()
    pd.testing.assert_frame_equal(labelled.drop(columns=ADDED), table)
    assert labelled["topic"].tolist() == workspace.main_topics()["topic"].tolist()
    assert workspace.label(tmp_path / "two.csv", ids=iter(["food1", "food4"])) == tmp_path / "two.csv"
    assert pd.read_csv(tmp_path / "two.csv")["id"].tolist() == ["food1", "food4"]
    assert set(workspace.label(where={"label": "food"})["label"]) == {"food"}


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_the_frame_is_what_pandas_reads_from_the_file(table, tmp_path, ending):
    given = tmp_path / f"in.{ending}"
    table = table.assign(When=[datetime.datetime(2024, 1, 1) + datetime.timedelta(hours=7 * n) for n in table.index])
    (table.to_csv if ending == "csv" else table.to_excel)(given, index=False)
    read = pd.read_csv if ending == "csv" else pd.read_excel
    workspace = topicsmith.Workspace.build(given, tmp_path / "ws", topics=3)
    labelled, written = workspace.label(), workspace.label(tmp_path / f"out.{ending}")
    pd.testing.assert_frame_equal(labelled.drop(columns=ADDED), read(given))
    pd.testing.assert_frame_equal(labelled, read(written), check_dtype=False)


def test_main_topics_are_never_the_background(rows, tmp_path):
    filler = ["report", "people", "time", "world", "group", "number"]
    texts = [" ".join([*row["text"].split()[:8], *filler * 2]) for row in rows]
    workspace = topicsmith.Workspace.build(texts, tmp_path / "ws", topics=3, max_df="100%", keep_repeats=True)
    assert workspace.theta().idxmax(axis=1).str.startswith("bg").any()
    subjects = set(workspace.topics().query("not background").index)
    assert set(workspace.label()["topic"]) == set(workspace.main_topics()["topic"]) == subjects
    assert "main_topics" in workspace.theta.__doc__


def test_new_documents_get_the_same_labels(workspace, rows):
    inferred = workspace.infer_labels([*rows, {"id": "odd", "text": "zebra"}])
    pd.testing.assert_frame_equal(inferred[:-1], workspace.label()[["id", *ADDED]], atol=1e-3, check_dtype=False)
    assert inferred.iloc[-1][ADDED].isna().all()
