import random
import subprocess
import time

import pytest


def test_the_report_card_explains_each_measure(news):
    report = news.json("score", "news")
    assert report["scores"]["nmi"] == pytest.approx(1)
    assert report["scores"]["stability"] > 0.8
    assert 8 < report["scores"]["holdout_perplexity"] < 16
    assert {topic["label"] for topic in report["topics"]} == {"space", "food", "sport"}
    assert all(measure["meaning"] in news("score", "news", "--runs", 1).stdout for measure in report["measures"][:1])
    assert news.json("score", "news", "--threads", 1) == news.json("score", "news", "--threads", 7)


def test_a_measure_has_a_value_or_a_reason(cli):
    cli("build", cli.write("a.jsonl", [{"text": "moon"}, {"text": ""}]), "-o", "ws", "--topics", 1, "--background", 0)
    measures = cli.json("score", "ws", "--measure", "all")["measures"]
    assert all((measure["value"] is None) == bool(measure["undefined"]) for measure in measures)
    assert {"npmi", "toplen", "d_cls_h"} <= {measure["name"] for measure in measures if measure["undefined"]}


def test_perplexity_is_the_same_when_the_held_out_set_is_doubled(news, posts):
    unseen = [{"text": post["text"]} for post in posts(20, 9)]
    values = [
        news.json("score", "news", "--measure", "holdout_perplexity", "--held-out", news.write("a.jsonl", records))[
            "scores"
        ]
        for records in (unseen, unseen * 2)
    ]
    assert values[0] == pytest.approx(values[1], rel=1e-12)


def test_held_out_documents_that_the_model_has_seen_are_pointed_out(news, posts):
    def notes(source):
        return " ".join(news.json("score", "news", "--measure", "holdout_perplexity", "--held-out", source)["notes"])

    assert "flattered" in notes("news")
    assert "flattered" in notes("posts.jsonl")
    assert "flattered" not in notes(news.write("a.jsonl", [{"text": post["text"]} for post in posts(20, 9)]))


def test_a_regularizer_may_name_documents_that_are_held_out(cli, posts):
    records = [{"id": f"d{number}", "text": post["text"]} for number, post in enumerate(posts(30, 1))]
    regularizer = "0.1 SmoothTheta #t1 documents=" + ",".join(record["id"] for record in records)
    cli("build", cli.write("a.jsonl", records), "-o", "ws", "--topics", 3, "--regularizer", regularizer)
    assert cli.json("score", "ws")["scores"]["holdout_perplexity"] > 1


@pytest.mark.parametrize(("measure", "option"), [("lift", "--top=5"), ("umass", "--counting=gensim")])
def test_an_option_without_effect_is_refused(news, measure, option):
    assert "has no effect" in news("score", "news", "--measure", measure, option, status=2).stderr


def test_a_reference_may_be_a_file_or_a_workspace(news):
    news.write("a.jsonl", [{"text": "Rockets orbit"}, {"text": "bread, rockets"}, {"text": "zebra"}])
    news("import", "a.jsonl", "-o", "other")
    own, by_file, by_workspace = (
        news.json("score", "news", "--measure", "npmi,toplen", *more)
        for more in ([], ["--reference", "a.jsonl"], ["--reference", "other"])
    )
    assert own["scores"] != by_file["scores"] == by_workspace["scores"]
    assert "top words that the documents lack" in by_file["notes"][0]


@pytest.mark.parametrize(
    ("measure", "option"),
    [
        ("npmi", "--top=5"),
        ("npmi", "--counting=gensim"),
        ("semantic_var", "--window=3"),
        ("focon", "--topic-priors"),
        ("segment_length", "--segment-gap=2"),
        ("segment_weight", "--segment-ptw"),
        ("segment_weight", "--segment-specificity=average"),
        ("holdout_perplexity", "--whole-documents"),
    ],
)
def test_each_option_changes_its_measure(news, measure, option):
    texts = ["moon bread soup oven rocket garlic moon " * 2 + "orbit goal " * 9, "bread soup", "rocket orbit moon"]
    news.write("a.jsonl", [{"text": text} for text in texts])
    other = ["--held-out" if measure == "holdout_perplexity" else "--reference", "a.jsonl"]
    plain, changed = (
        news.json("score", "news", *other, "--measure", measure, *more)["scores"] for more in ([], [option])
    )
    assert plain != changed


def test_bags_of_words_are_refused_where_order_matters(cli):
    (cli.folder / "a.vw").write_text("".join(f"d{n} a{n % 2}:3 b{n % 2}:2 c\n" for n in range(20)))
    cli("build", "a.vw", "-o", "ws", "--topics", 2)
    assert "document_npmi" in cli.json("score", "ws")["scores"]
    for command in (
        ["score", "ws", "--measure", "toplen"],
        ["infer", "ws", "a.vw", "--segments"],
        ["tune", "ws", "--recipe", "intra-text"],
    ):
        assert "the words in their order" in cli(*command, status=1).stderr


def test_segments_follow_the_subject_and_cover_the_text(news):
    parts = ["The rocket left orbit for the moon and a planet. ", "We had bread, cheese, garlic soup and butter."]
    news.write("a.jsonl", [{"text": "".join(parts)}, {"text": "zebra"}])
    known, unknown = news.json("infer", "news", "a.jsonl", "--segments")["documents"]
    assert [segment["text"] for segment in known["segments"]] == parts
    assert unknown["segments"] == []


@pytest.mark.parametrize("planted", [1, 5])
def test_count_finds_planted_topics_and_invents_none(cli, planted):
    generator = random.Random(1)
    texts = [" ".join(f"s{n % planted}w{generator.randrange(15)}" for _ in range(30)) for n in range(200)]
    (cli.folder / "a.vw").write_text("".join(f"d{n} {text}\n" for n, text in enumerate(texts)))
    cli("import", "a.vw", "-o", "ws")
    options = ["count", "ws", "--topics", "2:8", "--restarts", 2, "--renormalize", "kl", "--stability", 2]
    report = cli.json(*options)
    assert report["recommended"] == ([4, 6] if planted == 5 else None)
    assert {"aic", "rpc", "instability", "d_spectral"} <= {criterion["name"] for criterion in report["criteria"]}
    assert len(report["renormalization"]["mean"]) == 7
    assert ("No evidence" in cli(*options).stdout) == (planted == 1)


@pytest.mark.parametrize("recipe", ["baseline", "exploratory-search", "multimodal-search", "intra-text"])
def test_a_shipped_recipe_keeps_its_tree_and_makes_the_best_current(news, recipe):
    report = news.json("tune", "news", "--recipe", recipe)
    selected = {trial["id"]: trial for trial in report["trials"] if trial["selected"]}
    assert all(trial["parent"] in (None, *selected) for trial in report["trials"])
    assert news.json("info", "news")["model"]["version"] == report["version"] == 2
    assert {pair["distance"] for pair in news.json("compare", "news", f"trial-{report['best']}")["pairs"]} == {0}
    assert news.json("tune", "news", "--list")["experiments"][0]["trials"] == report["trials"]


RECIPE = """
[model]
passes = 3
[[stages]]
select = "holdout_perplexity -> min COLLECT 2"
vary = [{ setting = "topics", values = [4, 3] }, { setting = "seed", values = [1, 2] }]
[[stages]]
vary = { regularizer = "Decorrelation", start = 0.001, step = 0.001, count = 8, schedule = "prev_tau * 1.5" }
select = "npmi -> max"
[[stages]]
vary = { setting = "level", values = 6 }
"""


def test_a_killed_experiment_resumes_to_the_same_model(cli):
    (cli.folder / "recipe.toml").write_text(RECIPE)
    for name in ("whole", "killed"):
        cli("build", "posts.jsonl", "-o", name, "--topics", 3)
    before = cli.exported("killed")
    expected = cli.json("tune", "whole", "--recipe", "recipe.toml")
    process = cli.start("tune", "killed", "--recipe", "recipe.toml", stdout=subprocess.DEVNULL)
    while len(list((cli.folder / "killed" / "parts").glob("*-trial"))) < 4:
        assert process.poll() is None
        time.sleep(0.001)
    process.kill()
    process.wait()
    assert cli.exported("killed") == before
    resumed = cli.json("tune", "killed", "--recipe", "recipe.toml")
    assert 3 <= resumed["reused"] < len(expected["trials"])
    assert resumed["trials"] == expected["trials"]
    assert cli.exported("killed") == cli.exported("whole")
    assert cli.json("verify", "killed")["ok"]

    cli("tune", "killed", "--use", 1)
    assert cli.exported("killed") == before


def test_compare_matches_topics_and_shows_the_rest(news):
    news("train", "news", "--topics", 4, "--model", "plsa", "--start", "spectral")
    pairs = news.json("compare", "news")["pairs"]
    assert [pair["first"] is None for pair in pairs] == [False, False, False, True]
    assert all(len(pair["shared_words"]) >= 6 for pair in pairs[:3])
    assert "(none) →" in news("compare", "news", 1, "news").stdout


def test_every_view_shows_the_name_that_a_mark_gave(news):
    news("bank", "news", "--models", 2, "--good", "0%")
    news("mark", "news", "t3", "--name", "Zebra")
    views = [
        ("topics", "news"),
        ("score", "news", "--measure", "npmi"),
        ("score", "news", "--measure", "npmi", "--of", 1),
        ("compare", "news", 1, "news"),
        ("bank", "news", "--score"),
        ("infer", "news", "posts.jsonl"),
        ("shares", "news", "--by", "label"),
        ("search", "news", "--topic", "t3"),
    ]
    assert [view for view in views if "Zebra" not in news(*view, "--json").stdout] == []
    assert b"Zebra" in news.exported("news")["topics.csv"]
    news("report", "news", "-o", "report.html")
    assert "Zebra" in (news.folder / "report.html").read_text(encoding="utf-8")


def test_an_earlier_version_keeps_the_names_that_it_had(news):
    def names(version):
        return [topic["name"] for topic in news.json("score", "news", "--measure", "npmi", "--of", version)["topics"]]

    news("mark", "news", "t3", "--name", "Zebra")
    news("merge", "news", "t1", "t2")
    assert (names(1)[2], names(2)[1]) == ("Zebra", "Zebra")
    closest = news.json("compare", "news")["pairs"][0]
    assert closest["first"]["name"] == closest["second"]["name"] == "Zebra"
    news("undo", "news")
    news("undo", "news")
    assert "Zebra" not in names(1)
