"""Languages are found and applied with no option, and words are shown as people write them."""

import itertools
import shutil

import pytest
from stored_files import FORMAT_1

SENTENCES = {
    "english": [
        "The houses near the river were sold by NASA to",
        "We think that the war was a burden for",
        "the children of the town",
    ],
    "french": [
        "Les maisons près de la rivière ont été vendues pour",
        "Nous pensons que les chevaux sont avec",
        "les enfants de la ville",
    ],
    "german": [
        "Die Häuser an dem Fluss wurden gestern verkauft für",
        "Ich glaube, es war ein großer Hund für",
        "die Kinder in der Stadt",
    ],
    "russian": [
        "Цены на нефти выросли в Украине из-за",
        "Турнир по фигурному катанию был отменён из-за",
        "новых правил на рынке",
    ],
}


def documents(language, count=12):
    *openings, ending = SENTENCES[language]
    for number, opening in zip(range(count), itertools.cycle(openings)):
        yield {"id": f"{language}{number}", "text": f"{opening} {ending} {number}."}


def terms(cli):
    return {line.split(",")[1] for line in cli.exported("ws")["phi.csv"].decode().splitlines()[1:]}


def build(cli, records, *options):
    return cli("build", cli.write("a.jsonl", records), "-o", "ws", "--topics", 2, "--keep-repeats", "--force", *options)


def found(cli, query, *options):
    hits = cli.json("search", "ws", *([query] if query else []), "--method", "bm25", "-k", 100, *options)["hits"]
    return {hit["id"].rstrip("0123456789") for hit in hits}


@pytest.mark.parametrize("language", SENTENCES)
def test_a_language_is_found_and_read_as_if_it_were_named(cli, language):
    assert f"language: {language}\n" in build(cli, documents(language)).stdout
    automatic = cli.exported("ws")
    build(cli, documents(language), "--language", language)
    assert cli.exported("ws") == automatic


@pytest.mark.parametrize("options", [[], ["--language", "en,fr,de"]])
def test_each_document_is_read_in_its_own_language_and_a_query_in_all(cli, options):
    build(cli, [*documents("english", 40), *documents("french"), *documents("german")], *options)
    assert not terms(cli) & {"les", "la", "de", "die", "der", "ich", "the"}
    assert found(cli, "cheval") == found(cli, "maison") == {"french"}
    assert found(cli, "Haus") == {"german"}
    assert found(cli, "house") >= {"english"} == found(cli, "war")


def test_a_language_that_comes_late_is_found_at_any_thread_count(cli):
    late = [*documents("english", 9000), *documents("french", 600)]
    assert "english, french" in build(cli, late, "--threads", 1).stdout
    first = cli.exported("ws")
    build(cli, late, "--threads", 3)
    assert cli.exported("ws") == first
    cli("build", cli.write("b.jsonl", documents("german")), "-o", "ws", "--append", "--topics", 2, "--keep-repeats")
    assert found(cli, "Haus") == {"german"}
    assert not terms(cli) & {"les", "die"}


def test_a_stray_text_does_not_add_a_language(cli):
    stray = {"id": "x", "text": "Цените на петрола се повишиха след срещата на министрите"}
    assert "language: russian\n" in build(cli, [*documents("russian", 200), stray]).stdout


def test_words_are_shown_as_a_native_reader_writes_them(cli):
    build(cli, [*documents("english"), *documents("german"), *documents("russian")])
    assert terms(cli) >= {
        "NASA",
        "houses",
        "Häuser",
        "Hund",
        "verkauft",
        "Украина",
        "нефть",
        "рынок",
        "турнир",
        "фигурное катание",
    }
    assert found(cli, "нефтью") == found(cli, "рынок") == {"russian"}


def test_chinese_words_that_an_import_learned_serve_its_queries(cli):
    others = ["比赛今天结束", "市场价格上涨", "政府发表声明", "学校开始招生", "电影正式上映", "公司宣布裁员"]
    build(
        cli,
        [
            *({"id": f"name{n}", "text": f"姆霍茨{text}"} for n, text in enumerate(others)),
            *({"id": f"other{n}", "text": text} for n, text in enumerate(others * 3)),
        ],
    )
    assert "姆霍茨" in terms(cli)
    assert found(cli, "姆霍茨") == {"name"}


def test_a_phrase_among_the_stop_words_goes_alone(cli):
    (cli.folder / "stop.txt").write_text("New York\nthank you\nHaus\n", encoding="utf-8")
    texts = {"city": "Thank you for the trip to New York", "shire": "York is not new, and I thank God for the trip"}
    build(cli, [{"id": name, "text": text} for name, text in texts.items()], "--stop-words", "stop.txt")
    assert found(cli, "york") == found(cli, "thanks") == {"shire"}
    build(cli, documents("german"), "--stop-words", "stop.txt")
    assert "Häuser" not in terms(cli)
    (cli.folder / "stop.txt").write_text("york trip thank god new shire\n")
    build(cli, [*documents("english"), {"id": "x", "text": "York"}], "--stop-words", "stop.txt")
    assert "york" not in {term.lower() for term in terms(cli)}
    assert found(cli, "york") == {"x"}  # in its text


def test_a_word_given_as_a_token_is_stemmed(cli):
    build(cli, documents("english"))
    assert found(cli, None, "--with", "text=housing") == {"english"}


def test_a_stored_workspace_keeps_its_way_of_reading(cli):
    shutil.copytree(FORMAT_1, cli.folder / "ws")
    done = cli("import", cli.write("b.jsonl", documents("german")), "-o", "ws", "--append")
    assert "seems to be german" in done.stderr
    assert "Snowball" not in done.stderr
    assert found(cli, "der") == {"german"}


def test_a_stop_word_holds_in_a_language_that_comes_late(cli):
    (cli.folder / "stop.txt").write_text("maisons\n")
    build(cli, [*documents("english", 9000), *documents("french", 600)], "--stop-words", "stop.txt")
    assert "maisons" not in terms(cli)
    assert "chevaux" in terms(cli)


def test_nouns_and_surnames_stay_what_they_are(cli):
    texts = [
        "Das Recht der Menschen ist nicht in der Zeit",
        "Как заявил Песков, решение уже принято",
        "민주주의가 중요하다 민주주의를 지키자",
    ]
    build(cli, [{"text": f"{text} {number}"} for text in texts for number in range(4)])
    assert terms(cli) >= {"Recht", "Menschen", "Песков", "민주주의"}


def test_exports_of_two_languages_and_of_names_can_be_read_back(cli):
    build(cli, [row | {"text": f"{row['text']} running"} for name in ("english", "german") for row in documents(name)])
    assert terms(cli) >= {"running", "running~2"}
    cli("import", "a.jsonl", "-o", "again", "--load-model", "tables/phi.csv")
    cli("export", "ws", "-o", "tokens", "--format", "vw")
    cli("build", "tokens/corpus.vw", "-o", "ws", "--topics", 2, "--force")
    assert found(cli, "nasa") == {"english"}
