"""What is new in an append or since a date, and adopting it."""

import random
import shlex
from collections import Counter

import pytest
from input_files import write_npy
from subject_mixes import NEW, OLD, even, texts
from workspace_views import exported_rows, main_topics


def subjects(group):
    return Counter(document.split("-")[0] for document in group["documents"])


def topic_of(cli, subject):
    return Counter(topic for id_, topic in main_topics(cli).items() if id_.startswith(subject)).most_common(1)[0][0]


def build(cli, topics=6, *options):
    cli("build", cli.write("old.jsonl", texts(even(100), 1)), "-o", "ws", "--topics", topics, *options)


def append(cli, records, *options):
    cli("import", cli.write("new.jsonl", records), "-o", "ws", "--append", *options)
    return cli.json("changes", "ws")


def is_quiet(report):
    return report["new"] == report["grown"] == report["shrunk"] == []


def test_new_subjects_are_groups_and_are_kept_out_of_the_shares(cli, client_of):
    build(cli)
    report = append(cli, texts(even(20, law=70, cars=0, garden=30, chess=20), 2))
    assert [subjects(group) for group in report["new"]] == [{"garden": 30}, {"chess": 20}]
    for group, subject, near in zip(report["new"], NEW, ("food", "sport"), strict=True):
        assert set(group["name"].replace(",", "").split()) <= set(NEW[subject].split())
        assert [example["id"] in group["documents"] for example in group["examples"]] == [True] * 3
        assert group["topic"] == topic_of(cli, near)
    [law], [cars] = report["grown"], report["shrunk"]
    assert (law["id"], cars["id"]) == (topic_of(cli, "law"), topic_of(cli, "cars"))
    assert [law["before"], law["after"], cars["after"]] == pytest.approx([1 / 6, 70 / 150, 0], abs=0.02)
    error = 1.96 * (70 * 80 / 150**3 + 100 * 500 / 600**3) ** 0.5
    assert [law["low"], law["high"]] == pytest.approx([0.3 - error, 0.3 + error], abs=0.025)
    assert cli.json("changes", "ws", "--threads", 1) == report == client_of("ws").json("/api/changes")


def test_a_usual_batch_is_quiet_and_a_flood_of_an_old_subject_is_not_new(cli):
    build(cli)
    assert is_quiet(append(cli, texts(even(25), 2)))
    assert "No group is new, and no topic grew" in cli("changes", "ws").stdout
    report = append(cli, texts(even(20, space=500), 3))
    assert (report["new"], [topic["id"] for topic in report["grown"]]) == ([], [topic_of(cli, "space")])


def test_a_batch_of_new_subjects_alone(cli):
    build(cli)
    report = append(cli, texts({"garden": 40, "chess": 6}, 2))
    assert [subjects(group) for group in report["new"]] == [{"garden": 40}, {"chess": 6}]
    assert report["grown"] == report["shrunk"] == []


def test_copies_and_a_new_signature_are_no_change(cli):
    build(cli)
    [new], [old] = texts({"garden": 1}, 3), texts({"law": 1}, 4)
    copies = [record | {"id": f"{record['id']}-{n}"} for record in (new, old) for n in range(100)]
    report = append(cli, [*texts(even(20), 2), *copies])
    assert is_quiet(report)
    assert "copies count once, and are 198 recent documents" in report["notes"]
    signature = "\n\nSent from my Pocketphone, kindly excuse brevity and typos"
    assert is_quiet(append(cli, (record | {"text": record["text"] + signature} for record in texts(even(20), 5))))


def test_a_group_lists_its_copies(cli):
    build(cli)
    batch = list(texts({"garden": 20}, 2))
    [group] = append(cli, batch + [batch[0] | {"id": f"garden-copy-{n}"} for n in range(5)])["new"]
    assert subjects(group) == {"garden": 25}


def test_the_passages_of_one_text_count_once(cli):
    build(cli, 6, "--split", 20)
    long = {"id": "long", "text": ". ".join(record["text"] for record in texts({"law": 150}, 3))}
    report = append(cli, [*texts(even(20), 2), long])
    assert is_quiet(report)
    assert report["recent"] > 170
    # One passage of each text is in the graph, and the others join the group by their words.
    parts = [record["text"] for record in texts({"garden": 120}, 4)]
    longs = [{"id": f"garden-{n}", "text": ". ".join(parts[n::20])} for n in range(20)]
    [group] = append(cli, [*texts(even(20), 5), *longs, long | {"id": "law-long"}])["new"]
    passages = sum(id_.startswith("garden") for id_ in main_topics(cli))
    assert list(subjects(group)) == ["garden"]
    assert len(group["documents"]) >= 0.8 * passages > 40


def test_vectors_find_a_subject_that_has_no_words_of_its_own(cli):
    generator = random.Random(1)

    def vectors(records):
        axes = [[*OLD, "odd"].index(record["id"].split("-")[0]) for record in records]
        rows = [[(i == axis) + generator.gauss(0, 0.1) for i in range(16)] for axis in axes]
        return "--vectors", write_npy(cli, "vectors.npy", rows)

    build(cli, 6, *vectors(list(texts(even(100), 1))))
    batch = [*texts(even(20), 2), *(record | {"id": "odd-" + record["id"]} for record in texts({"law": 25}, 3))]
    report = append(cli, batch, *vectors(batch))
    assert ([subjects(group) for group in report["new"]], report["grown"]) == ([{"odd": 25}], [])


@pytest.mark.parametrize("topics", ["6", "2,6", "150"])
def test_adopting_leaves_the_other_topics_and_groups_as_they_are(cli, topics):
    build(cli, topics)
    cli("mark", "ws", "t1", "--name", "Mine")
    garden, chess = append(cli, texts(even(20, garden=30, chess=20), 2))["new"]
    known = {topic["id"]: (topic["name"], topic["parents"]) for topic in cli.json("topics", "ws")["topics"]}
    phi, before = exported_rows(cli, "phi.csv"), main_topics(cli)
    command = next(line for line in cli("changes", "ws").stdout.splitlines() if "topicsmith adopt" in line)
    report = cli.json(*shlex.split(command.partition("topicsmith ")[2]))

    [adopted] = report["topics"]
    now = {topic["id"]: topic for topic in cli.json("topics", "ws")["topics"]}
    new = now.pop(adopted["id"])
    assert {id_: (topic["name"], topic["parents"]) for id_, topic in now.items()} == known
    assert (new["name"], new["mark"]["verdict"], new["size"]) == (garden["name"], "good", 30)
    assert new["parents"] == now[topic_of(cli, "food")]["parents"][:1]
    grown = {(row["modality"], row["token"]): row for row in exported_rows(cli, "phi.csv")}
    for row in phi[::7]:
        ids = [key for key in row if key in known]
        after = [float(grown[row["modality"], row["token"]][key]) for key in ids]
        assert after == pytest.approx([float(row[key]) for key in ids], rel=0.05 if topics == "150" else 0, abs=0)
    after = main_topics(cli)
    assert {after[id_] for id_ in garden["documents"]} == {adopted["id"]}
    assert report["moved"] == sum(before[id_] != after[id_] for id_ in before if "-1-" in id_) < 12
    newest = max(path.parent for path in cli.folder.glob("ws/parts/*-phi/top-tokens"))
    assert any(newest.glob("phi.excess")) == (topics == "150")

    report = cli.json("changes", "ws")
    assert [(group["id"], group["documents"]) for group in report["new"]] == [(chess["id"], chess["documents"])]
    assert (report["grown"][0]["id"], report["grown"][0]["is_new"]) == (adopted["id"], True)
    assert "is a topic already" in cli("adopt", "ws", garden["id"], status=2).stderr
    [named] = cli.json("adopt", "ws", chess["id"], "--name", "Chess")["topics"]
    assert (named["name"], named["held"]) == ("Chess", 20)
    if topics != "150":
        assert {adopted["id"], named["id"]} <= {topic["id"] for topic in cli.json("improve", "ws")["kept"]}


def test_a_stale_id_is_refused(cli):
    build(cli)
    first, second = (group["id"] for group in append(cli, texts(even(20, garden=30, chess=20), 2))["new"])
    assert "a name goes with one group" in cli("adopt", "ws", first, second, "--name", "X", status=2).stderr
    assert [topic["held"] for topic in cli.json("adopt", "ws", first, second)["topics"]] == [30, 20]
    cli("undo", "ws")
    append(cli, texts(even(20, garden=60), 3))
    assert "there is no new group" in cli("adopt", "ws", first, status=2).stderr


def test_since_a_date_that_the_model_was_trained_past(cli):
    late = texts(even(20, garden=60), 2, date="2024-03-05")
    cli.write("all.jsonl", [*late, *texts(even(100), 1, date="2024-02-29"), *texts({"law": 1}, 3, date="")])
    cli("build", "all.jsonl", "-o", "ws", "--topics", 7)
    unasked = cli.json("changes", "ws")
    assert is_quiet(unasked)
    assert "--since 2024-03-05 compares" in unasked["notes"][0]
    report = cli.json("changes", "ws", "--since", "2024-03")
    assert (report["recent"], report["old"], report["notes"]) == (180, 600, ["left out 1 document without a date"])
    assert (report["new"], report["grown"][0]["id"], report["grown"][0]["is_new"]) == (
        [],
        topic_of(cli, "garden"),
        True,
    )

    cli("train", "ws", "--topics", 2)
    [group] = cli.json("changes", "ws", "--since", "2024-03")["new"]
    assert f"adopt ws {group['id']} --since 2024-03\n" in cli("changes", "ws", "--since", "2024-03").stdout
    assert cli.json("adopt", "ws", group["id"], "--since", "2024-03")["topics"][0]["held"] == 60
    for date, cause in (
        ("2025", "run from 2024-02-29 to 2024-03-05"),
        ("2024", "from before"),
        ("soon", "write the date"),
    ):
        assert cause in cli("changes", "ws", "--since", date, status=2).stderr


def test_little_to_go_on(news):
    assert "no dates" in news("changes", "news", "--since", "2024", status=2).stderr
    assert "no appended documents" in news("changes", "news").stderr
    news("import", news.write("one.jsonl", [{"id": "x", "text": ""}]), "-o", "news", "--append")
    report = news.json("changes", "news")
    assert is_quiet(report)
    assert any("only a great change" in note for note in report["notes"])
