import copy
import multiprocessing
import pickle
import signal
import threading
import time

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.feature_extraction.text import CountVectorizer

import topicsmith
from topicsmith import UsageError, Workspace


def subjects(hits):
    return set(hits.id.str.rstrip("0123456789"))


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, []),
        (
            {"topics": [2, 4], "modalities": {"label": "20%"}, "seed": 7},
            ["--topics", "2,4", "--modality", "label:20%", "--seed", 7],
        ),
        (
            {"model": "artm", "regularizers": "0.1 Decorrelation", "passes": 4, "min_df": 3, "phrases": False},
            ["--model", "artm", "--regularizer", "0.1 Decorrelation", "--passes", 4, "--min-df", 3, "--no-phrases"],
        ),
        ({"topics": 3, "seed_words": {"Food": ["soup"]}}, ["--topics", 3, "--seed-words", "Food: soup"]),
    ],
)
def test_python_and_the_command_give_identical_models(cli, rows, options, flags):
    cli("build", "posts.jsonl", "-o", "command", *flags)
    Workspace.build(pd.DataFrame(rows), cli.folder / "python", **options)
    assert cli.exported("python") == cli.exported("command")


def test_every_kind_of_table_gives_the_same_model(cli, rows, workspace):
    frame = pd.DataFrame(rows)
    frame.to_parquet(cli.folder / "a.parquet")
    frame.to_excel(cli.folder / "a.xlsx", index=False)
    files = [cli.folder / "a.parquet", str(cli.folder / "a.xlsx"), cli.folder / "posts.jsonl"]
    for documents in [frame.set_index("id"), pl.DataFrame(rows), pl.LazyFrame(rows), iter(rows), *files]:
        built = Workspace.build(documents, cli.folder / "other", topics=3, force=True)
        pd.testing.assert_frame_equal(built.theta(), workspace.theta())
        assert built.search("soup").fields[0] == {"label": "food"}


def test_missing_texts_keep_their_rows(tmp_path):
    for texts in (
        ["rocket orbit", None, "", float("nan"), "rocket moon"],
        pd.Series(["rocket", None, "", None, "moon"]),
    ):
        theta = Workspace.build(texts, tmp_path / "ws", topics=2, force=True).theta()
        assert (list(theta.index), theta.attrs["empty"]) == (list("12345"), list("234"))


def test_whole_numbers_stay_whole_beside_a_missing_one(tmp_path):
    frame = pd.DataFrame({"text": ["orbit", "soup"], "year": [2024, None], "day": pd.to_datetime(["2024-03-01", None])})
    hit = Workspace.build(frame, tmp_path / "ws", topics=1, modalities="year", date="day").search(
        tokens={"year": "2024"}, method="bm25"
    )
    assert (hit.id.tolist(), hit.date[0]) == (["1"], "2024-03-01")


def test_token_lists_and_a_matrix_agree(rows, tmp_path):
    lists = [[*row["text"].split(), "a|b 12:30"] for row in rows] + [[]]
    vectorizer = CountVectorizer(analyzer=list)
    counts = vectorizer.fit_transform(lists)
    ids = [f"d {number}" for number in range(len(lists))]
    first = Workspace.build(lists, tmp_path / "a", topics=3, ids=ids)
    second = Workspace.build(counts, tmp_path / "b", topics=3, ids=ids, vocabulary=vectorizer.get_feature_names_out())
    pd.testing.assert_frame_equal(first.phi(), second.phi())
    assert ("@default_class", "a|b 12:30") in first.phi().index
    np.testing.assert_allclose(second.infer(lists), first.theta(), atol=1e-6)
    assert second.theta().attrs["empty"] == ["d 90"]


def test_search_and_inference(workspace, rows):
    hits = workspace.search("garlic soup", k=5)
    assert (subjects(hits), len(hits), hits.attrs["topics"][0]["weight"] > 0.9) == ({"food"}, 5, True)
    assert subjects(workspace.search(doc="sport2")) == {"sport"}
    assert subjects(workspace.search("soup orbit", where={"label": "space"})) == {"space"}
    [passage] = hits.passages[0]
    assert workspace.document(hits.id[0])["text"][passage["begin"] : passage["end"]] == passage["text"]
    assert subjects(workspace.search("soup orbit", within=hits.attrs["topics"][0]["id"])) == {"food"}
    assert "garlic" in workspace.search("soup -garlic").attrs["reading"]["text"]
    assert "No document" in workspace.search("zebra").attrs["message"]
    assert workspace.search_each(["orbit", "хоккей"], k=2).id.str[:5].tolist() == ["space"] * 2 + ["sport"] * 2
    np.testing.assert_allclose(workspace.infer(rows), workspace.theta(), atol=1e-6)
    main = workspace.main_topics().topic
    assert workspace.infer([*(row["text"] for row in rows), "zebra"]).attrs["topic"] == [*main, ""]
    assert workspace.topics().query("not background")["size"].to_dict() == main.value_counts().to_dict()
    assert workspace.topics().attrs["levels"][0]["without_topic"] == 0
    assert workspace.segments(["rocket orbit moon planet. " * 4 + "bread butter soup oven. " * 4]).topic.nunique() == 2
    workspace.import_documents(rows, modalities="label", force=True)
    workspace.train(topics=3)
    assert workspace.predict(["orbit"], "label", k=1).word.tolist() == ["space"]


def test_editing_the_bank_and_another_process(workspace, cli):
    food = workspace.search("soup").attrs["topics"][0]["id"]
    cli("mark", "news", food, "good", "--name", "Cooking")
    assert workspace.topics().loc[food, ["name", "mark"]].tolist() == ["Cooking", "good"]
    phi = workspace.phi()
    assert workspace.improve().change[food] == "kept"
    assert workspace.split(food).change.tolist().count("found") == 2
    workspace.merge("t4", "t5")
    workspace.ban("t6", "soup")
    assert workspace.phi().loc[("text", "soup"), "t6"] == 0
    workspace.undo(to=2)
    pd.testing.assert_frame_equal(workspace.phi(), phi)
    assert workspace.history().command.tolist() == ["build", "mark", "improve", "split", "merge", "ban", "restore"]
    assert len(workspace.bank.grow(good="0%")) == 3
    assert workspace.bank.score().attrs["recall"] > 0.5
    assert workspace.bank.use(keep=True)["model"]["version"] == 6
    assert workspace.compare(1).distance.max() < 0.2
    assert workspace.prune(1, dry_run=True)["steps"] == workspace.prune(1)["steps"] != []
    assert workspace.history().pruned.iloc[2]


def test_scores_counts_tuning_and_assessment(workspace, tmp_path):
    scores = workspace.score(
        "nmi", own={"peak": lambda topics: topics.phi.max(axis=0), "rows": lambda topics: len(topics.theta)}
    )
    assert scores.attrs["scores"] == pytest.approx({"nmi": 1, "peak": workspace.phi().max()[:3].mean(), "rows": 90})
    assert workspace.count([2, 3, 4], restarts=1).index.tolist() == [2, 3, 4]
    assert workspace.tune().id.tolist() == workspace.experiments().id.tolist()
    assert workspace.use(1)["model"]["version"] == 3
    assert {path.name for path in workspace.export(tmp_path / "out")} >= {"phi.csv", "theta.csv"}
    assessment = workspace.assessment
    assessment.add_queries(["garlic"], ids=["q"])
    assessment.pool(["bm25"])
    sheet = assessment.sheet("A")
    assessment.judge("A", sheet.assign(grade=sheet.document.str.startswith("food")))
    assert assessment.report().loc["bm25", "precision_mean"] == 1
    assessment.export(tmp_path / "trec")
    assert assessment.score(tmp_path / "trec" / "qrels.txt", [{"id": "q", "text": "orbit"}]).precision_mean.max() < 0.5


def test_an_own_regulariser_equals_the_built_in_one(workspace):
    def decorrelation(topics):
        return -2000 * topics.phi * (topics.phi.sum(axis=1, keepdims=True) - topics.phi)

    results = []
    for regularizers in (decorrelation, "2000 Decorrelation absolute", []):
        workspace.train(topics=3, model="plsa", passes=6, regularizers=regularizers)
        results.append(workspace.phi())
    np.testing.assert_allclose(results[0], results[1], atol=1e-5)
    assert abs(results[0] - results[2]).max().max() > 1e-3


def test_improve_needs_the_regulariser_that_training_had(workspace):
    def smoothing(topics):
        return np.full_like(topics.phi, 0.1)

    workspace.train(topics=3, regularizers=smoothing)
    with pytest.raises(UsageError, match="a regulariser of your own"):
        workspace.improve()


def test_what_trains_without_the_own_regulariser_says_so(workspace):
    def is_noted(frame):
        return any("trained without it" in note for note in frame.attrs["notes"])

    assert not is_noted(workspace.split("t1"))
    workspace.train(topics=3, regularizers=lambda topics: np.full_like(topics.phi, 0.1))
    first, second, third = workspace.topics().index[:3]
    assert is_noted(workspace.score(runs=2))
    assert not is_noted(workspace.score(runs=0))
    assert not is_noted(workspace.merge(first, second))
    assert is_noted(workspace.split(third))


def test_an_own_test_of_good_topics(workspace):
    def is_about_food(topics):
        return ["soup" in words for words in topics.top_words(8)]

    assert [("soup" in words) for words in workspace.improve(is_good=is_about_food).query("mark == 'good'").words] == [
        True
    ]
    assert ["soup" in words for words in workspace.bank.grow(is_good=is_about_food).words] == [True]


def test_an_own_tokenizer_reads_the_queries_too(rows, tmp_path, cli):
    def stems(text):
        return [word[:3] for word in text.lower().split()]

    built = Workspace.build(rows, tmp_path / "ws", tokenizer=stems, topics=3, modalities="label")
    assert set(built.phi().loc["text"].index) > {"roc", "gar"}
    hits = built.search("GARAGE")
    assert (subjects(hits), "garlic" in hits.snippet[0]) == ({"food"}, True)
    bare = Workspace(built.path)
    for call in (
        lambda: bare.search("garlic"),
        lambda: bare.search_each(["garlic"]),
        lambda: bare.infer(["garlic"]),
        lambda: bare.import_documents(["garlic"], append=True),
    ):
        with pytest.raises(UsageError, match="tokenizer="):
            call()
    for command in (
        ["search", "ws", "garlic"],
        ["infer", "ws", "posts.jsonl"],
        ["import", "posts.jsonl", "-o", "ws", "--append"],
    ):
        assert "a tokenizer of your own" in cli(*command, status=2).stderr


def test_a_tokenizer_is_never_ignored(workspace):
    with pytest.raises(UsageError, match="without a tokenizer"):
        Workspace(workspace.path, tokenizer=str.split).search("garlic")


def test_lemmas_are_stored_for_the_command(cli):
    texts = ["Люди шли домой", "Кошки спят", "Человек идёт", "Кошка спит"]
    Workspace.build(texts, cli.folder / "ws", topics=2, lemmatizer="ru", default_stop_words=False, stop_words=["домой"])
    assert {hit["id"] for hit in cli.json("search", "ws", "люди", "--method", "bm25")["hits"]} == {"1", "3"}
    assert cli.json("search", "ws", "домой")["topics"] == []


def test_a_failing_function_changes_nothing(workspace, rows):
    def fail(_):
        raise KeyError("mine")

    for call in (
        lambda: workspace.train(regularizers=fail),
        lambda: workspace.improve(is_good=fail),
        lambda: Workspace.build(rows, workspace.path, tokenizer=fail, force=True),
    ):
        with pytest.raises(KeyError, match="mine"):
            call()
    with pytest.raises(UsageError, match="shape of phi"):
        workspace.train(regularizers=lambda topics: np.nan * topics.phi)
    assert len(workspace.history()) == 1


def test_calls_out_of_order_and_wrong_options_raise(tmp_path, rows, workspace):
    absent, untrained = Workspace(tmp_path / "absent"), Workspace(tmp_path / "untrained")
    untrained.import_documents(rows)
    for target, message in ((absent, "not a workspace"), (untrained, "no model yet")):
        for call in (target.topics, target.phi, target.improve, target.score, lambda own=target: own.search("soup")):
            with pytest.raises(topicsmith.Error, match=message):
                call()
    for options, message in (
        ({"topic": 3}, "unknown option 'topic'"),
        ({"topics": 2.5}, "2.5"),
        ({"model": "x"}, "unknown model"),
    ):
        with pytest.raises(UsageError, match=message):
            workspace.train(**options)
    with pytest.raises(topicsmith.Error, match="already holds"):
        Workspace.build(rows, workspace.path)
    with pytest.raises(UsageError, match="all texts"):
        workspace.infer(["a text", ["tokens"]])
    with pytest.raises(UsageError, match="in a list"):
        workspace.infer("a text")


def theta_of(workspace):
    return workspace.infer(["rocket soup"]).to_numpy()


@pytest.mark.parametrize("method", ["spawn", "fork"])
def test_copies_and_other_processes_give_equal_output(workspace, method):
    expected = theta_of(workspace)
    with multiprocessing.get_context(method).Pool(1) as pool:
        found = [pool.apply_async(theta_of, [workspace]).get(60)]
    found += [theta_of(pickle.loads(pickle.dumps(workspace))), theta_of(copy.deepcopy(workspace))]
    assert all(np.array_equal(theta, expected) for theta in found)


def test_ctrl_c_stops_a_call_which_shows_progress_and_lets_other_threads_run(workspace, monkeypatch, capsys):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    shown, hits = [], []

    def interrupt():
        while "Training" not in "".join(shown):
            shown.append(capsys.readouterr().err)
            time.sleep(0.05)
        hits.append(workspace.search("soup"))
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        workspace.train(topics=500, passes=100_000)
    assert (subjects(hits[0]), len(workspace.history())) == ({"food"}, 1)
    assert workspace.train(topics=2)["model"]["version"] == 2


def test_notebooks_show_users_text_as_text(tmp_path):
    script = "<script>alert(1)</script>"
    built = Workspace.build([{"id": script, "title": script, "text": f"orbit {script}"}], tmp_path / "ws", topics=1)
    built.mark("t1", name=script)
    for html in (built.topics()._repr_html_(), built.search("orbit")._repr_html_()):
        assert "&lt;script&gt;" in html
        assert "<script" not in html


def test_the_arrays_of_pyldavis(workspace):
    workspace.import_documents([""], append=True)
    arrays = workspace.ldavis()
    assert (arrays["topic_term_dists"].shape, arrays["doc_topic_dists"].shape) == ((4, len(arrays["vocab"])), (90, 4))
    np.testing.assert_allclose(arrays["topic_term_dists"].sum(axis=1), 1, atol=1e-5)
    assert arrays["term_frequency"].sum() == pytest.approx(arrays["doc_lengths"].sum(), rel=1e-4)


def test_profiles_and_shares_from_frames(tmp_path):
    purchases = pd.DataFrame(
        {
            "who": np.arange(240) % 20,
            "what": np.arange(240) % 2,
            "paid": 1.125,
            "day": pd.date_range("2024-01-01", periods=240),
        }
    )
    purchases.loc[240] = [99, 0, 2.5, pd.Timestamp("2024-01-01")]
    clients = pd.DataFrame({"age": ["young", "old"] * 10}).rename_axis("who")
    options = {"client": "who", "code": "what", "amount": "paid", "date": "day", "groups": {0: "Bars", 1: "Gardens"}}
    built = Workspace.build(purchases, tmp_path / "ws", clients=clients, modalities="age", topics=2, **options)
    assert built.theta().attrs["thin"] == ["99"]
    bars = built.search("bars").attrs["topics"][0]["id"]
    assert built.topics().spending[bars]["Bars"] > 0.9
    assert built.shares(bars, by="age").set_index("group").share.round().to_dict() == {"old": 0, "young": 1}
    new = built.infer(pl.DataFrame(purchases.tail(1).to_dict("list")))
    np.testing.assert_allclose(new, built.theta().tail(1), atol=1e-6)
    monthly = Workspace.build(purchases, tmp_path / "monthly", per="month", topics=2, **options)
    assert set(monthly.trends().trend) == {"steady"}
    assert list(monthly.drift("t1").columns) == ["topic", "group", "word", "weight", "overall"]


def test_indexed_frames_and_arguments_that_cannot_hold(tmp_path):
    purchases = pd.DataFrame({"who": np.arange(60) % 6 + 1, "what": np.arange(60) % 3, "paid": 1.125})
    options = {"client": "who", "code": "what", "amount": "paid", "topics": 2, "encoding": "cp1251"}
    groups = pd.Series(["Еда", "Дом", "Сад"])
    built = Workspace.build(purchases.set_index(["who", "what"]), tmp_path / "ws", groups=groups, **options)
    assert set(built.search("Еда", method="bm25").id) == {"1", "4"}
    with pytest.raises(UsageError, match="may be the key"):
        Workspace.build(purchases, tmp_path / "other", clients=pd.DataFrame({"age": [2, 1]}, index=[1, 2]), **options)
    with pytest.raises(UsageError, match="no value"):
        built.search("Еда", where={"age": []})
    with pytest.raises(UsageError, match="must be functions"):
        built.improve(regularizers=["0.1 Decorrelation"])
    with pytest.raises(UsageError, match="not both"):
        Workspace.build(pd.DataFrame({"key": ["a"], "text": ["b"]}), tmp_path / "other", ids=["c"], id="key")


def test_the_map_has_a_row_for_each_document(workspace, rows):
    places = workspace.map()
    assert list(places.index) == [row["id"] for row in rows]
    assert list(places.columns) == ["x", "y", "topic", "topic_name"]
    assert (places.groupby("topic")["x"].std() < places["x"].std()).all()


def test_documents_are_previewed_before_there_is_a_workspace(tmp_path):
    preview = Workspace(tmp_path / "new").preview(["hot soup", "old bread"])
    assert [document["text"] for document in preview["documents"]] == ["hot soup", "old bread"]
    assert not (tmp_path / "new").exists()
