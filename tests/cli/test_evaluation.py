import pytest


def test_the_report_card_explains_each_measure(news):
    report = news.json("score", "news")
    assert report["scores"]["nmi"] == pytest.approx(1)
    assert report["scores"]["stability"] > 0.8
    assert 8 < report["scores"]["holdout_perplexity"] < 16
    assert {topic["label"] for topic in report["topics"]} == {"space", "food", "sport"}
    printed = " ".join(news("score", "news").stdout.split())
    assert [measure["name"] for measure in report["measures"] if measure["meaning"] not in printed] == []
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


def test_compare_matches_topics_and_shows_the_rest(news):
    news("train", "news", "--topics", 4, "--model", "plsa", "--start", "spectral")
    pairs = news.json("compare", "news")["pairs"]
    assert [pair["first"] is None for pair in pairs] == [False, False, False, True]
    assert all(len(pair["shared_words"]) >= 6 for pair in pairs[:3])
    assert "(none) →" in news("compare", "news", 1, "news").stdout


def test_review_has_the_coherence_of_score_and_finds_twins(news):
    news("split", "news", "t1")
    reviewed = news.json("review", "news")["topics"]
    scored = news.json("score", "news", "--measure", "document_npmi", "--top", 10)["topics"]
    coherences = {topic["id"]: topic["coherence"] for topic in reviewed}
    assert coherences == pytest.approx({topic["id"]: topic["scores"]["document_npmi"] for topic in scored})
    assert list(coherences.values()) == sorted(coherences.values())
    likest = {topic["id"]: topic["alike"][0]["id"] for topic in reviewed if topic["alike"]}
    assert (likest["t4"], likest["t5"]) == ("t5", "t4")
    assert len(news.json("review", "news", "--of", 1)["topics"]) == 3


def test_compare_pairs_no_unrelated_topics(cli, posts):
    for name, left_out in (("a", "food"), ("b", "sport")):
        records = [post for post in posts(90) if post["label"] != left_out]
        cli("build", cli.write(f"{name}.jsonl", records), "-o", name, "--topics", 2)
    pairs = cli.json("compare", "a", 1, "b")["pairs"]
    assert [(bool(pair["first"]), bool(pair["second"])) for pair in pairs] == [
        (True, True),
        (True, False),
        (False, True),
    ]
    assert "orbit" in pairs[0]["shared_words"]
