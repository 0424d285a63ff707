"""A workspace's versions: their cards, the names that each shows, and the steps between them in sentences."""


def cards(cli, *options):
    return [(card["version"], card["name"], card["current"]) for card in cli.json("models", "news", *options)["models"]]


def sentences(cli):
    return [step["sentence"] for step in reversed(cli.json("history", "news", "--sentences")["steps"])]


def test_a_model_has_one_card_whose_name_follows_its_edits(news):
    news("train", "news", "--topics", 3, "--seed", 2)
    assert cards(news) == [(2, "3 topics (2)", True), (1, "3 topics", False)]
    news("merge", "news", "t1", "t2")
    assert cards(news) == [(3, "2 topics, edited", True), (1, "3 topics", False)]
    news("rename", "news", 2, "For the report")
    news("use", "news", 1)
    assert cards(news) == [(3, "For the report", False), (4, "3 topics", True)]
    assert [version for version, _, _ in cards(news, "--all")] == [3, 2, 4]
    news("rename", "news", 3, "")
    assert cards(news)[0][1] == "2 topics, edited"
    news("undo", "news")
    assert "For the report\n" in news("models", "news").stdout
    assert "there is no model '9'" in news("rename", "news", 9, "x", status=2).stderr
    news("prune", "news", "--keep", 1)
    assert cards(news, "--all") == [(4, "3 topics", True)]


def test_each_step_is_told_by_the_names_of_its_time(news):
    assert news.json("history", "news", "--sentences")["undo"] is None
    topics = {topic["id"]: topic for topic in news.json("topics", "news")["topics"]}
    word = topics["t1"]["words"][0]["word"]
    news("mark", "news", "t1", "good", "--name", "One")
    news("mark", "news", "t2", "--name", "Two")
    news("ban", "news", "t1", word)
    news("assign", "news", "food1", "--topic", "t2")
    news("merge", "news", "t1", "t2", "--name", "Both")
    news("mark", "news", "t4", "--name", "")
    news("use", "news", 1)
    assert sentences(news) == [
        "Read 90 documents and found 3 topics",
        f"Marked “{topics['t1']['name']}” good and renamed it to “One”",
        f"Renamed “{topics['t2']['name']}” to “Two”",
        f"Took “{word}” out of “One”",
        "Moved 1 document to “Two”",
        "Merged “One” and “Two”",
        "Took your name off “Both”",
        "Went back to “3 topics”",
    ]
    news("undo", "news")
    assert news.json("history", "news", "--sentences")["undo"]["sentence"] == "Took your name off “Both”"


def test_an_erasure_leaves_no_word_of_its_documents_in_a_sentence_or_a_name(cli, posts):
    records = [*posts(90), {"id": "secret", "text": "zanzibar soup bread"}]
    cli("build", cli.write("a.jsonl", records), "-o", "news", "--topics", 3)
    cli("mark", "news", "t1", "--name", "Zanzibar")
    cli("rename", "news", 1, "soup zanzibar")
    cli("merge", "news", "t1", "t2")
    cli("remove", "news", "secret", "--erase")
    assert cards(cli)[0][1] == "soup …"
    assert "zanzibar" not in " ".join(sentences(cli)).lower()
    assert cli.json("history", "news", "--sentences")["undo"] is None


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


def test_use_makes_an_earlier_model_current(news):
    first = news.exported("news")
    news("train", "news", "--topics", 2)
    news("use", "news", 1)
    assert news.exported("news") == first
    assert news.json("history", "news")["steps"][-1]["command"] == "use"
