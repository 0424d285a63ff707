"""Models, dictionaries and co-occurrences that other tools made."""

import json
import pickle

import pytest
from workspace_views import exported_rows


def theta(cli, workspace):
    rows = exported_rows(cli, "theta.csv", workspace=workspace)
    return {(row["id"], topic): float(value) for row in rows for topic, value in row.items() if topic != "id"}


@pytest.fixture
def plsa(cli):
    cli("build", "posts.jsonl", "-o", "own", "--topics", 3, "--model", "plsa", "--passes", 5, "--modality", "label")
    for kind in ("csv", "bigartm", "vw"):
        cli("export", "own", "-o", "files", "--format", kind)
    return cli


@pytest.mark.parametrize("model", ["phi.csv", "model.csv", "p_wt.bin"])
def test_an_exported_model_gives_the_same_theta_on_prose_and_tokens(plsa, model):
    expected = pytest.approx(theta(plsa, "own"), abs=1e-5)
    plsa("build", "files/corpus.vw", f"files/{model}", "-o", "tokens")
    assert theta(plsa, "tokens") == expected
    plsa("import", "posts.jsonl", "-o", "prose", "--modality", "label")
    plsa("import", f"files/{model}", "-o", "prose")
    assert theta(plsa, "prose") == expected


def test_a_model_alone_can_be_read_and_then_given_documents(cli):
    (cli.folder / "phi.csv").write_text(
        "word,background,sky,3\nthe,9,0,0\nRocket,0,1,0\nrockets,0,1,0\nbread,1,0,2\nmoon,1,2,0\n"
    )
    assert cli.json("import", "phi.csv", "-o", "ws")["vocabulary"] == 5
    assert [topic["id"] for topic in cli.json("topics", "ws")["topics"]] == ["sky", "topic_3", "bg_background"]
    assert cli.json("infer", "ws", "posts.jsonl")["documents"][0]["topics"][0]["id"] == "sky"
    assert "no documents" in cli("train", "ws", status=1).stderr
    cli("import", "posts.jsonl", "-o", "ws")
    words = cli.json("topics", "ws")["topics"][0]["words"]
    assert words == [{"word": "rocket", "weight": 0.5}, {"word": "moon", "weight": 0.5}]
    assert cli.json("search", "ws", "bread")["hits"][0]["id"].startswith("food")


class Trap:
    def __reduce__(self):
        return open, ("sprung", "w")


def test_a_dump_gives_its_weights_and_passes_and_its_pickle_never_runs(plsa):
    dump = plsa.folder / "dump"
    dump.mkdir()
    (plsa.folder / "files" / "p_wt.bin").rename(dump / "p_wt.bin")
    parameters = {
        "class_ids": {"text": 1, "label": 30},
        "num_document_passes": 2,
        "regularizers": {"sparser": ["", -1]},
    }
    (dump / "parameters.json").write_text(json.dumps(parameters))
    (dump / "parameters.bin").write_bytes(pickle.dumps(Trap()))
    assert "sparser" in plsa("build", "files/corpus.vw", "dump", "-o", "dumped").stderr
    assert "would run the code" in plsa("import", "dump/parameters.bin", "-o", "ws", status=1).stderr
    assert not (plsa.folder / "sprung").exists()

    loaded = ["files/corpus.vw", "--load-model", "files/model.csv", "--modality", "text", "--modality", "label:30"]
    plsa("build", *loaded, "-o", "told", "--doc-passes", 2)
    assert theta(plsa, "dumped") == pytest.approx(theta(plsa, "told"), abs=1e-6)
    assert theta(plsa, "dumped") != pytest.approx(theta(plsa, "own"), abs=1e-3)
    assert "not trained" in plsa("build", *loaded, "-o", "ws", "--topics", 9, status=2).stderr


def test_a_saved_hierarchy_gets_its_edges_back(cli):
    cli("build", "posts.jsonl", "-o", "own", "--topics", "3,6", "--background", 0)
    (cli.folder / "tree").mkdir()
    for level in (1, 2):
        cli("export", "own", "-o", "files", "--format", "bigartm", "--level", level, "--force")
        (cli.folder / "files" / "p_wt.bin").rename(cli.folder / "tree" / f"level{level - 1}_pwt.model")
    cli("build", "posts.jsonl", "tree", "-o", "loaded")
    own, loaded = ([topic["parents"][:1] for topic in cli.json("topics", name)["topics"]] for name in ("own", "loaded"))
    assert own == loaded


def test_a_dictionary_chooses_the_words(cli):
    lines = [
        "name: x num_items: 9",
        *(f"{word}, @default_class, 0.1, 2.0, 1.0" for word in ("rockets", "bread", "zebra")),
    ]
    (cli.folder / "words.txt").write_text("\n".join(lines))
    info = cli.json("build", "posts.jsonl", "-o", "ws", "--dictionary", "words.txt", "--topics", 2)
    assert (info["vocabulary"], info["dictionary"]) == (2, {"terms": 3, "pairs": 0, "documents": 9})
    assert {word["word"] for word in cli.json("topics", "ws")["topics"][0]["words"]} <= {"rocket", "bread"}


def test_given_pairs_steer_the_regulariser(cli):
    (cli.folder / "pairs").write_text("rocket bread:5\n")
    options = ["--topics", 3, "--background", 0, "--regularizer", "0.3 ImproveCoherence"]
    for name, given in (("own", []), ("given", ["--cooc", "pairs"])):
        cli("build", "posts.jsonl", "-o", name, *options, *given)
        tops = [{word["word"] for word in topic["words"][:4]} for topic in cli.json("topics", name)["topics"]]
        assert any({"rocket", "bread"} <= top for top in tops) == bool(given)


def test_a_model_of_other_tokens_is_refused(cli):
    (cli.folder / "phi.csv").write_text("token,a\nzebra,1\n")
    assert "no token in common" in cli("build", "posts.jsonl", "phi.csv", "-o", "ws", status=1).stderr
