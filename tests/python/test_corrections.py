import pandas as pd
import pytest

from topicsmith import Note, UsageError


def test_a_correction_shows_in_main_topics_until_it_is_taken_off(workspace):
    before = workspace.main_topics()
    food = before.loc["food1", "topic"]
    assert workspace.assign("space0", food).loc["space0", "model_topic"] == before.loc["space0", "topic"]
    workspace.assign(["sport2", "sport5"], "none")
    assert workspace.main_topics().loc[["space0", "sport2"]].to_numpy().tolist() == [[food, 1], ["", 0]]
    workspace.unassign("space0")
    assert list(workspace.corrections().index) == ["sport2", "sport5"]
    workspace.unassign(all=True)
    assert workspace.main_topics().equals(before)


def test_a_table_is_a_dict_a_series_or_a_frame(workspace):
    given = {"space0": "t1", "food1": "t2"}
    for table in (given, pd.Series(given), pd.DataFrame({"id": list(given), "topic": list(given.values())})):
        assert workspace.assign(table=table)["topic"].to_dict() == given
    with pytest.raises(UsageError, match="column topic"):
        workspace.assign(table=pd.DataFrame({"id": ["space0"]}))


def test_edited_main_topics_give_only_their_changes(workspace):
    edited = workspace.main_topics()
    edited.loc["space0", "topic"] = edited.loc["food1", "topic"]
    with pytest.warns(Note, match="only the rows that differ"):
        assert list(workspace.assign(table=edited).index) == ["space0"]
