"""Topics with sentence vectors, on texts whose words alone cannot find the subjects."""

import random
from collections import defaultdict

import pytest
from tiny_encoder import write_encoder
from workspace_views import assert_inferred_as_stored, exported_rows

STEMS = {"space": ("orb", "кос"), "food": ("dish", "суп"), "sport": ("goal", "мяч"), "law": ("jur", "суд")}
ENDINGS = (["ak", "ok", "ub", "ig", "op", "um", "ax", "oz"], ["ак", "ок", "уб", "иг", "оп", "ук", "аз", "оз"])


def words(subject, language):
    return [STEMS[subject][language] + ending for ending in ENDINGS[language]]


def texts(count, subjects=STEMS, languages=(0, 1), seed=1):
    generator = random.Random(seed)
    for number in range(count):
        subject, language = generator.choice(list(subjects)), generator.choice(languages)
        yield {"id": f"{subject}-{seed}-{number}", "text": " ".join(generator.choices(words(subject, language), k=6))}


def topics_by_subject(rows):
    found = defaultdict(set)
    for row in rows:
        found[row["id"].split("-")[0]].add(row["topic"])
    return found


def one_topic_each(rows):
    found = topics_by_subject(rows)
    assert all(len(topics) == 1 and "" not in topics for topics in found.values()), found
    chosen = {subject: topics.pop() for subject, topics in found.items()}
    assert len(set(chosen.values())) == len(chosen)
    return chosen


@pytest.fixture
def ws(cli):
    write_encoder(cli.folder / "model", [" ".join(words(subject, 0) + words(subject, 1)) for subject in STEMS])
    cli("build", cli.write("a.jsonl", texts(400)), "-o", "ws", "--topics", 4, "--encoder", "model")
    return cli


def test_texts_on_one_subject_in_two_languages_share_a_topic(ws):
    chosen = one_topic_each(exported_rows(ws, "documents.csv"))
    assert one_topic_each(ws.json("infer", "ws", ws.write("b.jsonl", texts(40, seed=2)))["documents"]) == chosen
    ws("train", "ws", "--topics", 4, "--modality", "@vectors:0")
    assert any(len(topics) > 1 for topics in topics_by_subject(exported_rows(ws, "documents.csv")).values())


def test_a_language_that_the_corpus_lacks_gets_topics(ws):
    ws(
        "build",
        ws.write("en.jsonl", texts(200, languages=[0])),
        "-o",
        "ws",
        "--topics",
        4,
        "--encoder",
        "model",
        "--force",
    )
    chosen = one_topic_each(exported_rows(ws, "documents.csv"))
    found = ws.json("infer", "ws", ws.write("ru.jsonl", texts(60, languages=[1], seed=2)))["documents"]
    assert all(row["known"] == 0 and row["topic"] in ("", chosen[row["id"].split("-")[0]]) for row in found)
    assert sum(row["topic"] != "" for row in found) > 30
    assert ws.json("infer", "ws", ws.write("odd.jsonl", [{"text": "qqq www 777"}]))["documents"][0]["topic"] == ""


def test_a_stored_text_and_the_same_new_one_have_one_theta(ws):
    assert_inferred_as_stored(ws, "a.jsonl", 1e-5)


def test_landmarks_are_in_no_view(ws):
    assert {row["modality"] for row in exported_rows(ws, "phi.csv")} <= {"text", "phrases"}
    ws("export", "ws", "-o", "artm", "--format", "bigartm")
    ws("report", "ws", "-o", "report.html")
    shown = [ws("topics", "ws", "--json").stdout, (ws.folder / "artm" / "model.csv").read_text(encoding="utf-8")]
    assert not any("@vectors" in text for text in [*shown, (ws.folder / "report.html").read_text(encoding="utf-8")])


@pytest.mark.parametrize("options", [["--topics", "2,4"], ["--topics", 4, "--online"], ["--topics", 150]])
def test_every_kind_of_training_keeps_subjects_apart_at_any_thread_count(ws, options):
    ws("train", "ws", *options, "--threads", 1)
    first = ws.exported("ws")
    found = [topics - {""} for topics in topics_by_subject(exported_rows(ws, "documents.csv")).values()]
    assert sum(map(len, found)) == len(set().union(*found)) >= 4
    ws("train", "ws", *options, "--threads", 3)
    assert ws.exported("ws") == first


def test_edits_follow_the_vectors(ws):
    chosen = one_topic_each(exported_rows(ws, "documents.csv"))
    ws("merge", "ws", chosen["space"], chosen["food"])
    merged = topics_by_subject(exported_rows(ws, "documents.csv"))
    assert merged["space"] == merged["food"] != merged["law"] == {chosen["law"]}
    ws("split", "ws", merged["space"].pop())
    assert one_topic_each(exported_rows(ws, "documents.csv"))["law"] == chosen["law"]
    ws("mark", "ws", chosen["law"], "good")
    ws("improve", "ws", "--restart", "0%")
    assert one_topic_each(exported_rows(ws, "documents.csv"))["law"] == chosen["law"]


def test_a_kept_topic_holds_its_documents_among_new_landmarks(ws):
    ws("mark", "ws", one_topic_each(exported_rows(ws, "documents.csv"))["law"], "good", "--name", "Law")
    ws("build", ws.write("b.jsonl", texts(200, seed=2)), "-o", "ws", "--topics", 4, "--append")
    ws("improve", "ws", "--restart", "100%")
    names = {row["id"]: row["name"] for row in exported_rows(ws, "topics.csv")}
    assert [names[topic] for topic in topics_by_subject(exported_rows(ws, "documents.csv"))["law"]] == ["Law"]


@pytest.mark.parametrize("count", [1, 2, 5])
def test_a_handful_of_texts_builds(ws, count):
    ws("build", ws.write("few.jsonl", texts(count)), "-o", "ws", "--encoder", "model", "--min-df", 1, "--force")
    assert len(exported_rows(ws, "theta.csv")) == count


def test_signatures_that_the_encoder_reads_make_no_topics(cli):
    signatures = [" ".join(f"{stem}{ending}" for ending in ENDINGS[0]) for stem in ("sig", "bye", "ver")]
    write_encoder(cli.folder / "model", [*signatures, *(" ".join(words(subject, 0)) for subject in STEMS)])
    generator = random.Random(1)
    signed = [row | {"text": f"{row['text']}\n\n{generator.choice(signatures)}"} for row in texts(600, languages=[0])]
    cli("build", cli.write("a.jsonl", signed), "-o", "ws", "--topics", 4, "--encoder", "model")
    one_topic_each(exported_rows(cli, "documents.csv"))


def test_tuning_keeps_the_vectors_and_info_says_when_a_model_has_none(ws):
    ws("tune", "ws")
    assert ws.json("info", "ws")["model"]["uses_vectors"]
    assert "by words alone" in ws("train", "ws", "--modality", "@vectors:0").stdout


def test_a_report_does_not_say_where_the_encoder_is(ws):
    ws("report", "ws", "-o", "report.html")
    assert str(ws.folder) not in (ws.folder / "report.html").read_text(encoding="utf-8")


def test_lost_vectors_are_made_again(ws):
    before = ws.exported("ws")
    next((ws.folder / "ws" / "parts").glob("*-vectors/vectors")).unlink()
    ws("import", "-o", "ws", "--encoder", "model")
    assert ws.exported("ws") == before


def test_rows_in_another_order_are_noticed_and_the_same_rows_keep_the_model(ws):
    ws("export", "ws", "-o", "out", "--format", "npy")
    assert "order" not in ws("build", "a.jsonl", "-o", "own", "--vectors", "out/vectors.npy").stderr
    ws("import", "a.jsonl", "-o", "own", "--append", "--id-prefix", "b", "--vectors", "out/vectors.npy")
    data = (ws.folder / "out" / "vectors.npy").read_bytes()
    (ws.folder / "twice.npy").write_bytes(data.replace(b"(400,", b"(800,", 1) + data[-400 * 32 * 4 :])
    ws("import", "-o", "own", "--vectors", "twice.npy")
    assert ws.json("info", "own")["model"]["uses_vectors"]
    ws.write("turned.jsonl", list(texts(400))[::-1])
    assert "documents' order" in ws("import", "turned.jsonl", "-o", "odd", "--vectors", "out/vectors.npy").stderr
