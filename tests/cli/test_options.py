import os

import pytest


def test_help_has_an_example_and_the_common_options(cli, described):
    for command in {form["command"] for form in described["forms"]}:
        text = cli(command, "--help").stdout
        assert all(part in text for part in (f"Example:\n  topicsmith {command}", "--threads", "--json")), command


@pytest.mark.parametrize(
    "option",
    [
        ["--model", "plsa"],
        ["--background", 3],
        ["--passes", 1],
        ["--doc-passes", 2],
        ["--regularizer", "0.3 SparsePhi"],
        ["--regularizer", "0.3 SmoothTheta"],
        ["--regularizer", "0.1 Decorrelation"],
        ["--modality", "label"],
        ["--language", "none"],
        ["--min-df", 34],
        ["--max-df", "38%"],
        ["--max-words", 10],
        ["--text", "label"],
        ["--id", "title"],
    ],
    ids=str,
)
def test_each_option_changes_the_result(news, option):
    news("build", "posts.jsonl", "-o", "other", "--topics", 3, *option)
    assert news.exported("other") != news.exported("news")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--topics", "0"], "--topics"),
        (["--topics", "1e9"], "--topics"),
        (["--doc-passes", "0"], "--doc-passes"),
        (["--max-df", "0.5"], "percent sign"),
        (["--max-df", "1.0"], "percent sign"),
        (["--regularizer", "0.1 SmoothTime @text"], "dates such as"),
        (["--min-df", "1000"], "--min-df"),
        (["--modality", "lable"], "id, title, text, label"),
        (["--text", "text", "--text", "body"], "'body'"),
        (["--language", "elvish"], "english"),
        (["--encoding", "morse"], "cp1251"),
        (["--model", "best"], "plsa"),
        (["--regularizer", "1e9 SparsePhi #all absolute"], "emptied every subject topic"),
        (["--colour"], "--colour"),
    ],
    ids=str,
)
def test_a_bad_option_is_a_usage_error_and_leaves_nothing(cli, arguments, message):
    assert message in cli("build", "posts.jsonl", "-o", "ws", *arguments, status=2).stderr
    assert not (cli.folder / "ws").exists()


def test_the_seed_changes_a_random_start(cli):
    for seed in (1, 2):
        cli("build", "posts.jsonl", "-o", seed, "--model", "plsa", "--seed", seed)
    assert cli.exported(1) != cli.exported(2)


def test_failures_exit_with_one(news):
    assert "absent.jsonl" in news("build", "absent.jsonl", "-o", "ws", status=1).stderr
    assert "not a workspace" in news("topics", "ws", status=1).stderr
    assert "'nobody'" in news("search", "news", "--doc", "nobody", status=1).stderr
    assert "one query" in news("search", "news", "moon", "--file", "posts.jsonl", status=2).stderr
    news("export", "news", "-o", "out")
    assert "--force" in news("export", "news", "-o", "out", status=1).stderr


def test_a_variable_forces_the_instruction_set(cli):
    choices = cli("--version", status=2, env=os.environ | {"TOPICSMITH_SIMD": "abacus"}).stderr
    last = choices.split()[-1]
    assert f"({last})" in cli("--version", env=os.environ | {"TOPICSMITH_SIMD": last}).stdout
