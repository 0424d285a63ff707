"""`info --methods`: the paragraph is true, and the settings and commands give the same bytes again."""

import json
import os
import random
import re
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest
from card_purchases import card_rows
from input_files import write_csv, write_npy
from stored_files import STORED
from subject_mixes import even, texts
from workspace_views import stored_ids, subject_topics

ROOT = Path(__file__).parents[2]
TRAINING_FILE = """
transaction_weights = {"@default_transaction" = 0.5}
online = {batch = 40, kappa = 0.6}
seeded_topics = [{name = 'Far "off"', words = ["moon"], level = 1}]
regularizers = [
  {name = "Decorrelation", tau = 1e-5, pairs = [["t1", "t2", 0.3]]},
  {name = "SmoothTheta", tau = 0.123456789012, documents = ["food1"], multipliers = [0.1, 2], topics = ["t1", "t2"]},
  {name = "SparsePhi", sparsity = 0.3, from = 2, level = 2},
]
"""
# Between them they give every option of build, by its name in a settings file.
BUILDS = [
    {},
    {"topics": [2, 5], "parent_weight": 0.3, "background": 2, "passes": 4, "doc_passes": 3, "dense": True},
    {"model": "lda", "alpha": 0.3, "beta": 0.07, "seed": 7, "damp_counts": True, "keep_repeats": False},
    {"model": "tless", "alternate": True, "start": "anchor", "online": False, "passes": 3},
    {"model": "artm", "modalities": ["label:7%", "phrases:0"], "seed_words": ["sky: moon, orbit"]},
    {"regularizers": ["60% SparseTheta from=2", "0.1 SmoothPhi ?dictionary #bg1 @text"], "online": True},
    {"config": "training.toml", "topics": [2, 4], "passes": 5},
    {"language": "en", "stop_words": ["stop.txt"], "lemmas": "lemmas.txt", "default_stop_words": False},
    {"min_df": 3, "max_df": "57%", "max_words": 18, "phrases": False, "split": 10, "id_prefix": "-'\u202e"},
    {"paths": ["odd.txt"], "format": "csv", "encoding": "cp1251", "delimiter": "|", "header": False, "quotes": False}
    | {"text": ["2"], "id": "1", "date": "3", "date_order": "mdy", "list_separator": "+", "modalities": ["4"]},
    {"paths": ["nested.json"], "records": "data.items", "vectors": "vectors.npy", "modalities": ["@vectors:50%"]},
    {"paths": ["tokens.vw"], "has_ids": False, "topics": 2},
    {"paths": ["counts.mtx"], "vocab": "words.txt", "zero_based": True, "transpose": True, "topics": 2},
    {"paths": ["cards.csv"], "format": "transactions", "client": "client", "code": "mcc", "amount": "sum"}
    | {"quantity": "n", "date": "day", "clients": "ages.csv", "modalities": ["age"], "groups": "groups.csv"}
    | {"decimal": "point", "spending": "positive", "weight": "log", "bands": True, "per": "week"}
    | {"exclude": ["0742"], "min_purchases": 2, "topics": 3},
    {
        "paths": ["cards.csv"],
        "format": "transactions",
        "client": "client",
        "code": "mcc",
        "amount": "sum",
        "linked": True,
    },
]
IN_FILE = {"transaction_weights", "seeded_topics"}
RENAMED = {"seed_words": "seeded_topics", "stop_words": "more_stop_words"}
TRIED_ELSEWHERE = {"append", "replace", "force", "dictionary", "cooc", "load_model"}
PLAIN_TEXTS = {"sheet", "encoder", "again"}  # kept as any other, but they need a workbook, a model or an old purchase
WITHOUT_EFFECT = {"memory", "checkpoint_every", "threads", "training"}


def methods(cli, workspace="ws"):
    return cli.json("info", workspace, "--methods")["methods"]


def run_commands(cli, commands):
    environment = os.environ | {"PATH": f"{cli.binary.parent}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(
        ["bash", "-ec", "\n".join(commands)], cwd=cli.folder, env=environment, capture_output=True, check=False
    )
    assert done.returncode == 0, (done.stderr, commands)


def repeats(cli):
    """Runs the commands, and returns those after the first, which saves the settings."""
    commands = methods(cli)["commands"]
    run_commands(cli, commands)
    assert cli.exported("ws-again") == cli.exported("ws"), commands
    shutil.rmtree(cli.folder / "ws-again")
    return commands[1:]


def matrices(cli, workspace):
    """Without the topics' ids."""
    tables = cli.exported(workspace)
    return [tables[name].partition(b"\n")[2] for name in ("phi.csv", "theta.csv")]


def subject_ids(cli):
    return list(subject_topics(cli))


def typed(described, options):
    flags = next(form["flags"] for form in described["forms"] if form["operation"] == "build")
    words = list(options.get("paths", ["posts.jsonl"]))
    for name, value in options.items():
        spellings = [flag["spelling"] for flag in flags if flag["key"] == name and name != "paths"]
        if isinstance(value, bool):
            words += [spelling for spelling in spellings if spelling.startswith("--no-") != value]
        elif name == "topics" and isinstance(value, list):
            words += ["--topics", ",".join(map(str, value))]
        elif spellings:
            words += [f"{spellings[0]}={item}" for item in (value if isinstance(value, list) else [value])]
    return words


@pytest.fixture
def files(cli, posts):
    records = list(posts(60))
    generator = random.Random(2)
    vectors = [[generator.random() + 3 * (axis == row % 3) for axis in range(4)] for row in range(60)]
    cells = [f"{(row + step) % 7} {row} {step + 1}" for row in range(20) for step in range(3)]
    contents = {
        "training.toml": TRAINING_FILE,
        "stop.txt": "garlic, bread butter\nit's",
        "lemmas.txt": "soup\tbread\n",
        "nested.json": json.dumps({"data": {"items": records, "others": records[:3]}}),
        "tokens.vw": "".join(f"{post['text']} |tag {post['label']}\n" for post in records),
        "counts.mtx": "%%MatrixMarket matrix coordinate real general\n7 20 60\n" + "\n".join(cells),
        "words.txt": "\n".join(f"w{number}" for number in range(7)),
        "groups.csv": "mcc,group\n4511,travel\n7011,travel\n",
    }
    for name, text in contents.items():
        (cli.folder / name).write_text(text, encoding="utf-8")
    odd = "".join(f'{post["id"]}|"{post["text"]}|1/2/2020|{post["label"]}+all\n' for post in records)
    (cli.folder / "odd.txt").write_text(odd, encoding="cp1251")
    write_npy(cli, "vectors.npy", vectors)
    write_csv(cli, "cards.csv", [["client", "mcc", "sum", "day", "n"], *([*row, 2] for row in card_rows(12))])
    write_csv(cli, "ages.csv", [["client", "age"], *([client, client % 2] for client in range(12))])
    return cli


def test_every_option_of_build_has_a_case(described):
    tried = {name for options in BUILDS for name in options} | IN_FILE | set(RENAMED.values())
    declared = {option["name"] for option in described["operations"]["build"]["options"]}
    assert declared == tried | TRIED_ELSEWHERE | PLAIN_TEXTS | WITHOUT_EFFECT


@pytest.mark.parametrize("options", BUILDS, ids=lambda options: " ".join(options))
def test_the_settings_give_the_same_bytes(files, described, options):
    files("build", *typed(described, options), "-o", "ws")
    for name in ("training.toml", "stop.txt"):
        (files.folder / name).unlink()
    source = options.get("paths", ["posts.jsonl"])[0]
    assert repeats(files) == [f"topicsmith build {source} -o ws-again --config settings.toml"]
    settings = tomllib.loads((files.folder / "settings.toml").read_text(encoding="utf-8"))
    expected = {RENAMED.get(name, name) for name in options} - {"paths", "config", "online"}
    assert expected | (IN_FILE if "config" in options else set()) <= {*settings, *settings.get("import", {})}


def test_other_tools_files_are_read_again(news):
    rows = "".join(f"{word}, @default_class, 0.2, 9, 5\n" for word in ("moon", "orbit", "rocket", "soup", "bread"))
    header = "name: own num_items: 90\ntoken, class_id, token_value, token_tf, token_df\n"
    (news.folder / "own.dict").write_text(header + rows)
    news("export", "news", "-o", "csv")
    (news.folder / "pairs.txt").write_text("moon orbit:3 rocket:2\n")
    options = ["--dictionary", "own.dict", "--cooc", "pairs.txt", "--regularizer", "0.2 Biterms"]
    news("build", "posts.jsonl", "-o", "ws", *options)
    assert len(repeats(news)) == 1
    shutil.rmtree(news.folder / "ws")
    news("build", "posts.jsonl", "-o", "ws", "--load-model", "csv/phi.csv", "--doc-passes", 2)
    assert len(repeats(news)) == 1
    assert "trained with another tool" in methods(news)["text"]


def test_one_build_repeats_an_import_and_the_last_of_several_trainings(cli):
    cli("import", "posts.jsonl", "-o", "ws", "--modality", "label:3", "--min-df", 4)
    cli("train", "ws", "--topics", 4, "--modality", "label:20%", "--model", "plsa")
    assert len(repeats(cli)) == 1
    cli("train", "ws", "--topics", "2,6", "--seed", 3)
    remark, build = methods(cli)["commands"][1:]
    assert "numbered from t1" in remark
    run_commands(cli, methods(cli)["commands"])
    assert build == "topicsmith build posts.jsonl -o ws-again --config settings.toml"
    assert matrices(cli, "ws-again") == matrices(cli, "ws")


def test_options_override_the_import_table_and_train_passes_over_it(news):
    (news.folder / "s.toml").write_text("topics = 2\n[import]\nmax_words = 5\n")
    assert news.json("import", "posts.jsonl", "-o", "a", "--config", "s.toml")["vocabulary"] == 5
    assert news.json("build", "posts.jsonl", "-o", "b", "--config", "s.toml", "--max-words", 7)["vocabulary"] == 7
    assert news.json("train", "news", "--config", "s.toml")["model"]["levels"][0]["topics"] == 2
    for key in ("force = true", "paths = 'posts.jsonl'", "topics = 3"):
        (news.folder / "s.toml").write_text(f"[import]\n{key}\n")
        assert "unknown option" in news("train", "news", "--config", "s.toml", status=2).stderr


def test_edits_are_replayed_and_told(cli, client_of):
    cli.write("old.jsonl", texts(even(25), 1, date="2023-04-05"))
    cli.write("new.jsonl", texts(even(6, garden=25), 2, date="2024-01-02"))
    (cli.folder / "stop.txt").write_text("week")
    cli("build", "old.jsonl", "-o", "ws", "--topics", 4, "--stop-words", "stop.txt", "--regularizer", "0.01 Biterms")
    cli("train", "ws", "--topics", 7, "--seed-words", "Secret: guitar, piano")
    cli("split", "ws", subject_ids(cli)[0], "--into", 3)
    cli("undo", "ws")
    ids = subject_ids(cli)
    cli("merge", "ws", *ids[-2:], "--name=-It's\tmine")
    cli("split", "ws", ids[0])
    cli("ban", "ws", ids[1], "people", "report")
    cli("mark", "ws", ids[1], "good", "--name", "Zqname", "--note", "two\nlines \x1b[1m $(false)")
    cli("import", "new.jsonl", "-o", "ws", "--append", "--stop-words", "stop.txt", "--id-prefix=-")
    cli("adopt", "ws", cli.json("changes", "ws")["new"][0]["id"])
    client = client_of("ws")
    documents = stored_ids(cli)
    client.json("/api/assign", documents=documents[:3], topics=[ids[1], "none", ids[2]])
    client.json("/api/assign", documents=documents[-1], topic="Zqname")
    client.json("/api/unassign", documents=documents[1])
    client.json("/api/improve", rounds=1, restart=0.3, random_start=True)
    client.json("/api/remove", ids=documents[-3:-1])
    cli("prune", "ws", "--keep", 2)
    cli("merge", "ws", *subject_ids(cli)[:2])
    cli("undo", "ws")

    assert not any("\x1b" in line or "\n" in line for line in repeats(cli))
    found = methods(cli)
    assert client.json("/api/info", methods=True)["methods"] == found
    for fact in [
        "The corpus had 209 documents, dated from April 2023 to January 2024.",
        "and 1 custom stop word were removed",
        "with 7 topics, plus 1 background topic",
        "We guided 1 topic by 2 seed words",
        "trained on 150 documents; afterwards 61 documents were added and 2 documents were removed",
        "merged topics once, split 1 topic, banned 2 terms from particular topics, marked ",
        " as good, retrained the model once",
        "named 2 topics and corrected the main topic of 3 documents",
        f"The final model had {len(subject_ids(cli))} topics",
    ]:
        assert fact in found["text"]
    assert not re.search("Biterms|Secret|guitar|people|week|Zqname|jsonl|stop.txt|space-", found["text"])


def test_tuning_the_bank_and_earlier_models_are_replayed(cli):
    stage = "[[stages]]\nselect = 'perplexity -> min'\nvary = {regularizer = 'Decorrelation', values = [0.01, 0.1]}"
    (cli.folder / "own.toml").write_text(f"[model]\npasses = 3\n{stage}")
    cli("import", "posts.jsonl", "-o", "ws")
    cli("tune", "ws", "--recipe", "own.toml", "--topics", 3)
    assert repeats(cli)[-1] == "topicsmith tune ws-again --recipe own.toml --topics 3"
    assert "search in stages, each" in methods(cli)["text"]
    cli("bank", "ws", "--models", 2, "--passes", 3)
    cli("bank", "ws", "--use", "--topics", 4, "--passes", 3)
    assert "Alekseev and others (2021). TopicBank." in methods(cli)["references"]
    cli("merge", "ws", *subject_ids(cli)[:2])
    cli("undo", "ws", "--to", 4)
    cli("use", "ws", 3)
    repeats(cli)
    assert "We then merged topics once." in methods(cli)["text"]
    cli("use", "ws", 1)
    assert "We then" not in methods(cli)["text"]


def test_the_paragraph_has_the_counts_and_cites_only_what_applies(cli, posts):
    records = [*posts(120), {"id": "blank", "text": ""}]
    cli.write("all.jsonl", [*records, records[0] | {"id": "copy"}])
    cli("build", "all.jsonl", "-o", "ws", "--topics", "2,4", "--modality", "label")
    info = cli.json("info", "ws", "--methods")
    text = info["methods"]["text"]
    passes = " and ".join(str(len(level["perplexities"])) for level in info["model"]["levels"])
    for fact in [
        "had 122 documents",
        "1 had no usable word and 1 repeated an earlier text",
        "in at least 2 documents",
        f"This left {info['modalities'][0]['tokens']:,} tokens. The model's vocabulary had 24 words.",
        "a field with 3 values (with 10% of the vocabulary's total weight)",
        "was detected as English",
        f"Using Topicsmith {cli('--version').stdout.split()[1]},",
        "2 levels of 2 and 4 topics",
        "short document towards its one best topic (τ = 1)",
        "links between levels (τ = 0.5, at level 2)",
        f"ran for {passes} passes",
    ]:
        assert fact in text
    assert [work.split()[0] for work in info["methods"]["references"]] == ["Chirkova", "Halko,", "Rohe", "Vorontsov"]
    printed = cli("info", "ws", "--methods").stdout
    assert all(part in printed for part in (text, info["methods"]["settings"], "info ws --settings > settings.toml"))

    cli("train", "ws", "--model", "plsa", "--topics", 3, "--passes", 5, "--seed", 9)
    found = methods(cli)
    assert found["references"] == ["Hofmann (1999). Probabilistic Latent Semantic Indexing."]
    assert found["text"].endswith("random topics, with the random seed 9. The EM algorithm ran for 5 passes.")
    assert not re.search("regularis|phrase|background|copies|ln n", found["text"])


def test_the_pull_on_thin_profiles_is_told(files):
    columns = ["--format", "transactions", "--client", "client", "--code", "mcc", "--amount", "sum"]
    files("build", "cards.csv", "-o", "ws", *columns, "--min-purchases", 1000, "--topics", 3)
    assert "towards its one best topic" in methods(files)["text"]
    pulled = matrices(files, "ws")
    files("train", "ws", "--topics", 3, "--regularizer", "0 OneTopic")
    assert "towards its one best topic" not in methods(files)["text"]
    assert matrices(files, "ws") != pulled


def test_a_number_of_topics_that_the_program_chose_is_told_and_repeated(cli, posts):
    cli.write("all.jsonl", list(posts(600)))
    assert "fall into about" in cli("build", "all.jsonl", "-o", "ws").stderr
    assert "the program's own choice" in methods(cli)["text"]
    assert len(repeats(cli)) == 1
    cli("train", "ws", "--topics", 3)
    assert "own choice" not in methods(cli)["text"]


def test_russian_is_told_as_it_was_read(cli):
    lines = ["Цены на нефть выросли на рынках после решения банка", "Сборная выиграла матч чемпионата мира по хоккею"]
    cli("build", cli.write("ru.jsonl", [{"text": text} for text in lines * 4]), "-o", "ws", "--topics", 2)
    assert "detected as Russian" in methods(cli)["text"]
    assert "Snowball. Russian words were first brought to their dictionary form" in methods(cli)["text"]


def test_every_work_is_in_the_docs():
    docs = (ROOT / "docs" / "methods.md").read_text(encoding="utf-8")
    source = (ROOT / "src" / "workspace" / "methods" / "works.h").read_text(encoding="utf-8")
    works = re.findall(r'Work\{"([^"]+)", (\d+)(?:,\s+"([^"]+)")?\}', source)
    assert len(works) == source.count("inline constexpr")
    for authors, year, title in works:
        assert re.search(rf"{authors}, {re.escape(title) and rf'[*]?{re.escape(title)}[*]?, '}{year}", docs), authors


def test_info_shows_what_was_used_and_training_again_adds_nothing(news, client):
    news("train", "news", "--topics", 3, "--regularizer", "0.25 SmoothPhi")
    first = news.exported("news")
    settings = news.json("info", "news")["model"]["settings"]
    assert (settings["start"], settings["background"], settings["damp_counts"]) == ("spectral", 1, True)
    used = [(spec["name"], spec["tau"], spec.get("from_recipe", False)) for spec in settings["regularizers"]]
    assert used[0] == ("SmoothPhi", 0.25, False)
    recipe = {("SmoothPhi", 0.1), ("SmoothPhi", 0.01), ("OneTopic", 1), ("BackgroundShare", 0.7)}
    assert set(used[1:]) == {(*spec, True) for spec in recipe}
    assert "start: spectral\n  regularisers: 0.25 SmoothPhi, 0.1 SmoothPhi #background" in news("info", "news").stdout
    assert client.json("/api/train", training=settings)["model"]["settings"] == settings
    assert news.exported("news") == first


def test_an_erasure_wipes_the_record_and_says_so(cli):
    cli("build", "posts.jsonl", "-o", "ws", "--topics", 3, "--max-words", 20)
    cli("assign", "ws", "food1", "--topic", "t1")
    cli("remove", "ws", "food1")
    assert b"food1" in (cli.folder / "ws" / "catalogue.sqlite").read_bytes()
    cli("remove", "ws", "food1", "--erase")
    assert not re.search(b"food1|posts.jsonl", (cli.folder / "ws" / "catalogue.sqlite").read_bytes())
    found = methods(cli)
    assert "Step 4 (erase) cannot be repeated: documents were erased" in found["commands"][-1]
    assert "max_words = 20" in found["settings"]
    cli("build", "posts.jsonl", "-o", "ws", "--force", "--topics", 3)
    assert methods(cli)["commands"][-1] == "topicsmith build posts.jsonl -o ws-again --config settings.toml"


@pytest.mark.parametrize("stored", sorted(STORED.glob("**/catalogue.sqlite")), ids=lambda path: path.parts[-3])
def test_a_stored_workspace_is_described_as_far_as_it_can_be(cli, stored):
    shutil.copytree(stored.parent, cli.folder / "ws")
    if cli.json("info", "ws")["model"] is None:
        cli("train", "ws")
    found = methods(cli)
    assert "Using Topicsmith, we fitted" in found["text"]
    assert "an earlier version" in found["commands"][1]
    assert "topicsmith build INPUT -o ws-again --config settings.toml" in found["commands"]
    trained = cli.json("info", "ws")["model"]["levels"]
    assert tomllib.loads(found["settings"])["topics"] == [level["topics"] for level in trained]


def test_the_settings_of_a_workspace_without_a_record_still_repeat_it(files, described):
    """An erasure leaves no record, as old workspaces have none."""
    options = BUILDS[9] | {"min_df": 2, "max_df": "57%", "language": "en", "phrases": False, "id_prefix": "x"}
    files("build", *typed(described, options), "-o", "ws")
    first = files.exported("ws")
    files("remove", "ws", "xfood1", "--erase")
    (files.folder / "settings.toml").write_text(files("info", "ws", "--settings").stdout, encoding="utf-8")
    files("build", "odd.txt", "-o", "again", "--config", "settings.toml")
    assert files.exported("again") == first


def test_training_adds_stop_words_to_those_of_the_import(cli):
    (cli.folder / "stop.txt").write_text("soup\n")
    cli("build", "posts.jsonl", "-o", "news", "--topics", 3, "--stop-words", "stop.txt")
    before = cli.exported("news")
    cli("train", "news", "--topics", 3, "--leave-out", "rockets")
    after = cli.exported("news")
    assert (b"rocket" in before["phi.csv"], b"rocket" in after["phi.csv"], b"soup" in after["phi.csv"]) == (
        True,
        False,
        False,
    )
    found = methods(cli, "news")
    assert "1 further stop word" in found["text"]
    run_commands(cli, found["commands"])
    assert cli.exported("news-again")["phi.csv"] == after["phi.csv"]
    cli("undo", "news")
    assert cli.exported("news") == before
