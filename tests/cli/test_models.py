import random
import resource

import pytest


def trained(cli, *options):
    cli("train", "news", "--topics", 4, "--passes", 6, *options)
    return cli.exported("news")["phi.csv"]


@pytest.mark.parametrize(
    "options",
    [
        ["--topics", "3,9"],
        ["--topics", 9, "--online", "--model", "lda"],
        ["--topics", 9, "--model", "tless", "--start", "anchor"],
        ["--topics", 9, "--start", "cdc", "--seed-words", "moon", "--regularizer", "0.1 Biterms"],
        ["--topics", 9, "--regularizer", "0.2 SmoothPtdw", "--regularizer", "70% SparseTheta"],
    ],
    ids=str,
)
def test_every_engine_gives_the_same_bytes_with_any_threads(cli, posts, options):
    records = [post | {"text": f"{post['text']} tail{n % 700}"} for n, post in enumerate(posts(2200))]
    cli("import", cli.write("many.jsonl", records), "-o", "ws")
    exports = []
    for threads in (1, 7):
        cli("train", "ws", *options, "--passes", 2, "--threads", threads)
        exports.append(cli.exported("ws"))
    assert exports[0] == exports[1]


def test_every_model_start_and_regulariser_gives_its_own_result(news):
    regularizers = ["0.2 ImproveCoherence", "0.2 Biterms", "0.5 TopicSelection", "1 SpecifiedSparsity keep=5"]
    regularizers += ["0.2 LabelRegularization", "0.5 SmoothPtdw", "1 TopicSegmentation", "0.5 TopicSegmentation"]
    regularizers += ["0.1 Decorrelation", "0.1 Decorrelation from=3", "0.1 Decorrelation until=3"]
    choices = [[], ["--online"], ["--seed-words", "garlic, moon"]]
    choices += [["--model", model] for model in ("plsa", "lda", "artm", "tless")]
    choices += [["--start", start] for start in ("random", "anchor", "cdc")]
    choices += [["--regularizer", spec] for spec in regularizers]
    assert len({trained(news, *options) for options in choices}) == len(choices)


@pytest.mark.parametrize(
    ("base", "setting"),
    [
        ("", "damp_counts = false"),
        ("", "modalities = {label = '80%'}"),
        ("", "parent_weight = 0"),
        ("", "regularizers = [{name = 'HierarchySparsing', tau = 0}]"),
        ("model = 'lda'", "alpha = 1"),
        ("model = 'lda'", "beta = 1"),
        ("model = 'tless'", "alternate = true"),
        ("[online]", "batch = 10"),
        ("[online]", "kappa = 0.9"),
        ("[online]", "tau0 = 100"),
    ],
)
def test_each_key_of_a_settings_file_changes_the_result(cli, base, setting):
    results = []
    for text in (base, f"{base}\n{setting}"):
        (cli.folder / "model.toml").write_text(f"topics = [2, 5]\npasses = 4\n{text}")
        cli("build", "posts.jsonl", "-o", "ws", "--force", "--config", "model.toml")
        results.append(cli.exported("ws")["phi.csv"])
    assert results[0] != results[1]


def test_options_override_the_settings_file(news):
    (news.folder / "model.toml").write_text("topics = 7\npasses = 2\n")
    settings = news.json("train", "news", "--topics", 4, "--config", "model.toml")["model"]["settings"]
    assert (settings["topics"], settings["passes"]) == ([4], 2)


def test_transaction_weights_choose_the_types(cli):
    lines = [f"d{n} note{n % 2} ||buy a{n % 3} |shop s{n % 3} ||" for n in range(60)]
    (cli.folder / "buys.vw").write_text("\n".join(lines))
    (cli.folder / "buy.toml").write_text("transaction_weights = {buy = 1}")
    cli("build", "buys.vw", "-o", "ws", "--topics", 3, "--model", "plsa", "--start", "spectral", "--config", "buy.toml")
    topics = cli.json("topics", "ws")["topics"]
    pairs = {(topic["words"][0]["word"], topic["modalities"]["shop"][0]["word"]) for topic in topics}
    assert pairs == {("a0", "s0"), ("a1", "s1"), ("a2", "s2")}
    assert not any(word["word"].startswith("note") for topic in topics for word in topic["words"])
    (cli.folder / "buy.toml").write_text("transaction_weights = {sell = 1}")
    assert "buy" in cli("train", "ws", "--config", "buy.toml", status=2).stderr


def test_the_tree_shows_each_topic_once_and_levels_export_apart(news):
    news("train", "news", "--topics", "3,6")
    topics = news.json("topics", "news")["topics"]
    lines = news("topics", "news", "--words", 0).stdout.splitlines()
    assert sorted(line.lstrip("├└─│ ").split()[0] for line in lines) == sorted(topic["id"] for topic in topics)
    assert sum(line[0] in "├└" for line in lines) == 6
    news("export", "news", "-o", "top", "--level", 1)
    assert (news.folder / "top" / "theta.csv").read_text().startswith("id,t1,t2,t3,bg1\n")
    assert "1 to 2" in news("export", "news", "-o", "none", "--level", 3, status=2).stderr


def test_phrases_are_a_modality_unless_refused(cli, posts):
    cli.write("a.jsonl", [post | {"title": f"Daily {post['label']} news"} for post in posts(90)])
    for options, expected in (([], True), (["--no-phrases"], False)):
        cli("build", "a.jsonl", "-o", "ws", "--force", "--topics", 3, *options)
        assert (b"\nphrases,daily food news," in cli.exported("ws")["phi.csv"]) == expected


def test_a_mistyped_modality_or_topic_is_an_error(news):
    assert "the modalities are text" in news("train", "news", "--modality", "txt", status=2).stderr
    assert "t1 to t3" in news("train", "news", "--topics", 3, "--regularizer", "0.1 SparsePhi #t9", status=2).stderr


@pytest.mark.parametrize("start", ["spectral", "anchor", "cdc"])
def test_a_start_needs_memory_in_proportion_to_the_vocabulary(cli, start):
    """A table of all pairs of these words would take 14 GB."""
    generator = random.Random(1)
    lines = (f"d{n} " + " ".join(f"w{generator.randrange(100_000)}" for _ in range(50)) for n in range(2000))
    (cli.folder / "wide.vw").write_text("\n".join(lines))
    assert (
        cli.json("build", "wide.vw", "-o", "ws", "--topics", 4, "--passes", 1, "--start", start)["vocabulary"] > 60_000
    )
    assert resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss < 2_000_000
