"""Assessments stand outside the history, and `use` changes the model alone."""

import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from stored_files import FORMAT_1, locked


@pytest.fixture
def assessed(news):
    news("assess", "news", "queries", news.write("q.jsonl", [{"id": "q", "text": "garlic soup"}]))
    news("assess", "news", "pool", "--method", "bm25")
    grade(news, "A", "food1")
    return news


def grade(cli, assessor, *documents, **options):
    sheet = cli.folder / f"{assessor}.txt"
    sheet.write_text("".join(f"q 0 {document} 1\n" for document in documents))
    return cli("assess", "news", "judge", "--assessor", assessor, sheet, **options)


def grades(cli):
    return cli.json("assess", "news")["judgements"]


def test_undo_and_the_history_leave_assessments_alone(assessed):
    assessed("train", "news", "--topics", 4)
    grade(assessed, "B", "food1", "food4")
    report = assessed.json("assess", "news")
    assert [step["command"] for step in assessed.json("history", "news")["steps"]] == ["build", "train"]
    assert assessed.json("undo", "news")["current"]["version"] == 1
    assert assessed.json("assess", "news") == report
    assessed("undo", "news", "--to", 2)
    assessed("prune", "news", "--keep", 1)
    assert assessed.json("assess", "news") == report


def test_assessors_save_at_once_while_the_workspace_is_locked(assessed, client_of):
    client = client_of("news")
    stamp = client.json("/status")["stamp"]

    def save(number):
        if number % 2:
            grade(assessed, f"typist{number}", "food4")
        else:
            client.json("/api/assess_judge", assessor=f"clicker{number}", queries="q", documents="food4", grades=1)

    with locked(assessed.folder / "news"):
        assert "another command" in assessed("mark", "news", "t1", "good", status=1).stderr
        with ThreadPoolExecutor(8) as assessors:
            list(assessors.map(save, range(24)))
    assert grades(assessed) == 25
    assert client.json("/status")["stamp"] != stamp


def test_a_grade_may_upgrade_the_format_under_a_running_import(cli):
    shutil.copytree(FORMAT_1, cli.folder / "ws")
    before = cli.json("info", "ws")["documents"]
    with cli.start("import", "-", "-o", "ws", "--append", stdin=subprocess.PIPE, stdout=subprocess.PIPE) as importing:
        importing.stdin.write(b" " * 200_000)  # more than a pipe holds, so it has the workspace open
        importing.stdin.flush()
        queries = cli.json("assess", "ws", "queries", cli.write("q.jsonl", [{"id": "late", "text": "soup"}]))["queries"]
        importing.communicate(b'{"id": "new", "text": "garlic soup"}\n')
    assert importing.returncode == 0
    assert cli.json("info", "ws")["documents"] == before + 1
    assert cli.json("assess", "ws", "queries", "q.jsonl")["queries"] == queries > 1
    assert cli.json("verify", "ws")["ok"]


def test_grades_outlast_appends_and_removals(assessed, posts):
    offered = [item["document"] for item in assessed.json("assess", "news", "sheet", "--assessor", "B")["items"]]
    assessed("import", assessed.write("more.jsonl", list(posts(99))[90:]), "-o", "news", "--append")
    assessed("remove", "news", "food1", offered[0])
    left = [item["document"] for item in assessed.json("assess", "news", "sheet", "--assessor", "B")["items"]]
    assert left == [document for document in offered if document not in ("food1", offered[0])]
    grade(assessed, "B", *offered)  # the sheet was handed out before
    assert grades(assessed) == 1 + len(offered)
    assert "'nobody'" in grade(assessed, "B", "nobody", status=1).stderr


def test_other_documents_under_the_same_ids_start_another_assessment(assessed, posts):
    assessed("build", assessed.write("fewer.jsonl", list(posts(90))[5:]), "-o", "news", "--force", "--topics", 3)
    assert grades(assessed) == 1
    others = [post | {"text": post["text"] + " again"} for post in posts(90)]
    rebuilt = assessed("build", assessed.write("others.jsonl", others), "-o", "news", "--force", "--topics", 3)
    assert "set aside" in rebuilt.stderr
    assert "nothing to report" in assessed("assess", "news", status=1).stderr
    assessed("undo", "news")
    assert grades(assessed) == 1


def test_use_changes_the_model_alone_and_undo_says_what_else_it_takes(assessed, posts):
    assessed("train", "news", "--topics", 4)
    assessed("import", assessed.write("more.jsonl", list(posts(99))[90:]), "-o", "news", "--append")
    assessed("bank", "news", "--models", 2)
    topic = assessed.json("topics", "news")["topics"][0]["id"]
    assessed("mark", "news", topic, "--name", "Mine")
    views = [("bank", "news", "--list"), ("assess", "news")]
    before = [assessed.json(*view) for view in views]
    used = assessed.json("use", "news", 1)
    assert (used["documents"], used["model"]["levels"][0]["topics"]) == (99, 3)
    assert [assessed.json(*view) for view in views] == before
    assert "Mine" in assessed("mark", "news").stdout
    note = assessed("undo", "news", "--to", 1).stderr
    assert "the documents, the marks and names, the bank" in note
    assert "use 1" in note


def test_grades_and_queries_are_taken_back_or_reworded(assessed, client_of):
    client = client_of("news")

    def progress():
        return client.json("/api/assess_progress", assessor=" a")["queries"]

    grade(assessed, "a", "food4", "food7")
    grade(assessed, "B", "food4")
    assessed("assess", "news", "found", "--assessor", "a", "--query", "q", "food1")
    assert client.json("/api/assess_progress")["assessors"] == ["A", "B"]
    assessed("assess", "news", "withdraw", "--query", "q", "--assessor", "a", "food4")
    assessed("remove", "news", "food7", "--erase")  # which writes every row anew
    assert ([each["id"] for each in progress()[0]["graded"]], grades(assessed)) == (["food1"], 2)
    again = assessed("assess", "news", "withdraw", "--query", "q", "--assessor", "A", "food4", status=1)
    assert "has not graded" in again.stderr

    assessed("assess", "news", "reword", "--query", "q", "rocket")
    (query,) = progress()
    assert (query["text"], query["is_pooled"], query["grades"], len(query["found"])) == ("rocket", False, 2, 1)
    assessed("assess", "news", "pool", "--method", "bm25", "--only-new")
    assert assessed.json("assess", "news", "pool", "--only-new")["answers"] == 2
    assert all(document.startswith("space") for document in progress()[0]["to_grade"])

    assert assessed.json("assess", "news", "withdraw", "--query", "q", "--assessor", "A")["judgements"] == 1
    assessed("assess", "news", "withdraw", "--query", "q")
    assert assessed.json("assess", "news", "queries", "q.jsonl") == {"queries": 1, "answers": 0, "judgements": 0}
