import random

import pytest

FOOTERS = [
    "Quarterly newsletter subscribers receive discounted conference tickets, rocket stickers included",
    "Registered charity, donations support community gardens throughout northern counties",
    "Dictated on the train",
]


def signed(records):
    generator = random.Random(2)
    return [{**record, "text": f"{record['text']}\n\n{generator.choice(FOOTERS)}"} for record in records]


def shown_words(cli):
    return {word["word"] for topic in cli.json("topics", "ws")["topics"] for word in topic["words"]}


def inferred(cli, records):
    return cli.json("infer", "ws", cli.write("new.jsonl", records))["documents"]


def test_footers_are_noted_and_searchable_but_in_no_topic(cli, posts):
    notes = cli("build", cli.write("mail.jsonl", signed(posts(90, 6))), "-o", "ws", "--topics", 3).stderr
    assert "'Dictated on the train' (" in notes
    assert "--keep-repeats" in notes
    assert not shown_words(cli) & {"newsletter", "charity", "dictated"}
    assert "charity" in cli("search", "ws", "charity donations").stdout
    cli("train", "ws", "--topics", 3, "--keep-repeats")
    assert shown_words(cli) & {"newsletter", "charity", "dictated"}


def test_a_footer_pulls_no_new_text(cli, posts):
    cli("build", cli.write("mail.jsonl", signed(posts(90))), "-o", "ws", "--topics", 3)
    texts = ["garlic soup", f"garlic soup\n{FOOTERS[0]}", FOOTERS[0]]
    plain, with_footer, alone = inferred(cli, [{"text": text} for text in texts])
    assert with_footer["topics"] == plain["topics"]
    assert not alone["topic"]


@pytest.mark.parametrize("command", [["train", "ws", "--topics", 3], ["improve", "ws"]])
def test_footers_that_come_with_an_append_are_found(cli, posts, command):
    records = list(posts(180))
    cli("build", cli.write("first.jsonl", records[:90]), "-o", "ws", "--topics", 3)
    cli("import", cli.write("more.jsonl", signed(records[90:])), "-o", "ws", "--append")
    cli(*command)
    assert b"charity" not in cli.exported("ws")["phi.csv"]


def test_tokens_in_order_lose_their_footers(cli, posts):
    lines = [f"{record['id']} {' '.join(record['text'].split())}\n" for record in signed(posts(90))]
    (cli.folder / "mail.vw").write_text("".join(lines), encoding="utf-8")
    cli("build", "mail.vw", "-o", "ws", "--topics", 3)
    assert b"donations" not in cli.exported("ws")["phi.csv"]


def test_too_few_different_documents_are_named_as_the_cause(cli, posts):
    few = list(posts(6))
    assert (
        "10 topics cannot be told apart in 6 documents, so"
        in cli("build", cli.write("few.jsonl", few), "-o", "few", "--topics", 10).stderr
    )
    copied = cli.write("copied.jsonl", [{"text": record["text"]} for record in few * 5])
    assert "in 30 documents that are copies of 6" in cli("build", copied, "-o", "copied", "--topics", 10).stderr
    equal = cli.write("equal.jsonl", [{"text": "The courier lost the parcel"}] * 1500)
    assert "1,500 documents are all copies of one text" in cli("build", equal, "-o", "equal", status=1).stderr
