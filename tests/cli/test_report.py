import json
import random
import re

import pytest


def report(cli, *arguments):
    """All that the file holds of the workspace."""
    cli("report", "ws", "-o", "report.html", "--force", *arguments)
    page = (cli.folder / "report.html").read_text()
    return json.dumps(json.loads(re.search(r'id="stored">(.*?)</script>', page)[1]), ensure_ascii=False)


def test_quoted_documents_have_only_the_fields_that_are_named(cli, posts):
    records = [
        post | {"id": f"{post['id']}@ids.example", "mail": "a@mail.example", "income": "rich", "date": "2024-02-03"}
        for post in posts(90)
    ]
    cli("build", cli.write("a.jsonl", records), "-o", "ws", "--topics", 3)
    plain = report(cli)
    assert "garlic" in plain
    assert not re.search(r"No\. \d|example|rich\b|" + re.escape(str(cli.folder)), plain)
    assert "--force" in cli("report", "ws", "-o", "report.html", status=1).stderr
    quoting = report(cli, "--documents", 2)
    assert len(re.findall(r"No\. \d", quoting)) == 6
    assert not re.search(r"example|rich\b", quoting)
    named = report(cli, "--documents", 2, "--field", "income")
    assert (named.count('"income": "rich"'), "example" in named) == (6, False)
    assert "income" in cli("findings", "ws", "--documents", 1, "--field", "wage", status=2).stderr
    assert "--documents" in cli("findings", "ws", "--field", "income", status=2).stderr


@pytest.mark.parametrize("how", ["once", "twice", "copied", "split", "removed"])
def test_no_word_of_fewer_than_three_documents(cli, posts, how):
    records = list(posts(39))
    secret = {"text": "Kowalczyk wrote to Kowalczyk about Kowalczyk. " * 12, "tags": ["Kowalczyk"]}
    if how == "split":
        secret["text"] = "\n\n".join(f"{secret['text']} {post['text']}" for post in records[:6])
    count = {"twice": 2, "copied": 5, "removed": 4}.get(how, 1)
    others = [post["text"] * (how != "copied") for post in records]
    records += [secret | {"id": f"s{n}", "text": secret["text"] + others[n]} for n in range(count)]
    options = ["--split", 100] * (how == "split")
    cli(
        "build", cli.write("a.jsonl", records), "-o", "ws", "--topics", 4, "--min-df", 1, "--modality", "tags", *options
    )
    if how == "removed":
        cli("remove", "ws", "s0", "s1", "s2")
    assert "kowalczyk" in cli("topics", "ws").stdout.lower()
    held = report(cli).lower()
    assert ("kowalczyk" in held, "garlic" in held) == (False, True)


def test_findings_name_what_was_planted_and_nothing_else(cli, posts):
    generator = random.Random(3)
    records = []
    for post in posts(600):
        month = generator.randint(7, 12) if post["label"] == "space" else generator.randint(1, 12)
        shop = "North" if generator.random() < (0.9 if post["label"] == "food" else 0.4) else "South"
        records.append(post | {"date": f"2024-{month:02}-10", "shop": shop, "coin": generator.choice("HT")})
    cli("build", cli.write("a.jsonl", records), "-o", "ws", "--topics", 3)
    for word in ("orbit", "garlic"):
        cli("mark", "ws", cli.json("search", "ws", word)["topics"][0]["id"], "--name", word)
    findings = cli.json("findings", "ws", "--by", "shop", "--by", "coin")
    opening, _, time, shop, coin = findings["summary"]
    assert opening == "The 600 documents fall into 3 topics."
    assert time == "From 2024-01 to 2024-12, 1 topic rose and 2 fell beyond chance; “orbit” rose most."
    assert shop.endswith("and “garlic” most.")
    assert coin == "No topic's share differs by coin beyond chance."
    kinds = [figure["kind"] for section in findings["sections"] for figure in section["figures"]]
    assert kinds == ["tree", "words", "documents", "time", "groups", "groups"]
    assert findings["method"] == cli.json("info", "ws", "--methods")["methods"]["text"]
    assert time in cli("findings", "ws").stdout


def test_thousands_of_columns_are_all_weighed_as_groups(cli, posts, client_of):
    records = [post | {f"q{n}": f"{post['id']}-{n}" for n in range(2000)} | {"z": post["label"]} for post in posts(30)]
    cli("build", cli.write("a.jsonl", records), "-o", "ws", "--topics", 3)
    assert client_of("ws").json("/api/overview")["fields"] == ["label", "z"]
    assert "garlic" in report(cli)
