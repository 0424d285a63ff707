"""Python has the options that the operations declare, as real keywords with the same defaults."""

import inspect
import json
import subprocess
import sys

import pandas as pd
import pytest

from topicsmith import Note, UsageError, Workspace
from topicsmith.workspace import Assessment, Bank

JSON_ONLY = {"training", "seeded_topics", "more_stop_words", "texts"}
RENAMED = {"paths": {"documents", "queries"}, "grid": {"topics"}, "path": {"path", "grades"}}
METHODS = {
    "import": Workspace.import_documents,
    "bank": Bank.topics,
    "assess_queries": Assessment.add_queries,
}
LEFT_TO_OTHER_METHODS = {
    "infer": {"predict", "k", "segments"},
    "assess_judge": {"grades", "queries", "documents"},
    "assign": {"topics", "weights"},
}


def method_of(operation):
    owner, _, name = operation.partition("_")
    part = {"bank": Bank, "assess": Assessment}.get(owner)
    return METHODS.get(operation) or (getattr(part, name) if part else getattr(Workspace, operation))


def test_each_option_is_a_documented_keyword_with_its_default():
    described = json.loads(subprocess.check_output([sys.executable, "-m", "topicsmith", "--describe"]))
    for operation in {form["operation"] for form in described["forms"]} - {""}:
        method = method_of(operation)
        parameters = inspect.signature(method).parameters
        for option in described["operations"][operation]["options"]:
            if option["name"] in JSON_ONLY | LEFT_TO_OTHER_METHODS.get(operation, set()):
                continue
            (name,) = RENAMED.get(option["name"], {option["name"]}) & parameters.keys()
            assert f"\n{name}\n    " in inspect.getdoc(method)
            if option["default_value"] and option["group"] != "training" and not option["required"]:
                assert str(parameters[name].default).lower() == option["default_value"], (operation, name)
            else:
                assert parameters[name].default in (None, inspect.Parameter.empty), (operation, name)


def test_messages_name_keywords(workspace, rows):
    with pytest.raises(UsageError, match='^use_topics=False goes with method="auto"$'):
        workspace.search("soup", use_topics=False, method="bm25")
    with pytest.raises(UsageError, match="lower min_df or a higher max_df"):
        Workspace.build(rows, workspace.path, min_df=1000, force=True)


def test_keywords_add_to_the_lists_of_a_settings_file(workspace, tmp_path):
    (tmp_path / "model.toml").write_text('model = "lda"\nregularizers = ["0.1 Decorrelation"]')
    settings = workspace.train(config=tmp_path / "model.toml", regularizers="0.1 SparsePhi")["model"]["settings"]
    given = [spec["tau"] for spec in settings["regularizers"] if not spec.get("from_recipe")]
    assert (settings["model"], given) == ("lda", [0.1, -0.1])


def test_a_wrong_keyword_lists_the_methods_own(workspace):
    with pytest.raises(UsageError, match="unknown option 'predict'; here there are documents, level, "):
        workspace.infer(["soup"], predict="label")
    with pytest.raises(UsageError, match="grades is missing"):
        workspace.assessment.judge("A", None)


def test_a_note_points_at_the_callers_line(workspace):
    with pytest.warns(Note) as notes:
        workspace.score(runs=1)
    assert {note.filename for note in notes} == {__file__}


def test_the_settings_of_methods_repeat_a_build_from_memory(tmp_path, posts):
    frame = pd.DataFrame(posts(60))
    options = {"modalities": {"label": "30%"}, "stop_words": ["soup"], "seed_words": {"sky": ["moon"]}, "min_df": 3}
    first = Workspace.build(frame, tmp_path / "first", topics=3, **options)
    methods = first.info(methods=True)["methods"]
    assert "Python gave the next command its documents" in methods["commands"][1]
    (tmp_path / "settings.toml").write_text(methods["settings"], encoding="utf-8")
    again = Workspace.build(frame, tmp_path / "again", config=tmp_path / "settings.toml")
    assert again.phi().equals(first.phi())
    assert again.theta().equals(first.theta())
