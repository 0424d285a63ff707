"""Every front has the options that an operation declares, with the same defaults."""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def names_in(message):
    return message.partition("here there are ")[2].strip().split(", ")


def test_the_reference_is_not_stale(cli):
    generate = [sys.executable, "-B", ROOT / "scripts/generate/generate.py", "--reference", cli.folder / "fresh.md"]
    subprocess.run(generate, input=cli("--describe").stdout, encoding="utf-8", check=True)
    assert (ROOT / "docs/reference.md").read_bytes() == (cli.folder / "fresh.md").read_bytes(), "run `make reference`"


def test_the_help_has_each_option_with_its_default(cli, described):
    for form in (form for form in described["forms"] if form["operation"]):
        step = ["ws", form["chosen_by"]] if form["chosen_by"].isalpha() else []
        text = cli(form["command"], "--help").stdout + cli(form["command"], *step, "--help").stdout
        for option in described["operations"][form["operation"]]["options"]:
            spellings = [flag["spelling"] for flag in form["flags"] if flag["key"] == option["name"]]
            assert bool(spellings) == option["in_command"], (form["operation"], option["name"])
            if spellings:
                shown = re.findall(rf"^  {re.escape(spellings[0])}\s.*(?:\n {{30}}.*)?", text, re.MULTILINE)
                usual = option["usual"] or (option["default_value"] if option["type"] != "flag" else "")
                assert any(f"(default: {usual})" in line or not usual for line in shown), (shown, option)


def test_the_server_and_settings_files_take_the_same_options(news, described, client):
    for name, operation in described["operations"].items():
        message = client.json(f"/api/{name}", 400, nonsense=1)["error"]
        assert names_in(message) == [option["name"] for option in operation["options"]]
    (news.folder / "wrong.toml").write_text("nonsense = 1")
    keys = names_in(news("train", "news", "--config", "wrong.toml", status=2).stderr)
    options = [option["name"] for option in described["operations"]["train"]["options"]]
    assert ["leave_out", "config", "training", *keys, "threads"] == options


def test_defaults_give_the_same_results(news, client):
    assert client.json("/api/topics") == news.json("topics", "news")
    assert client.json("/api/search", query="soup") == news.json("search", "news", "soup")
    assert client.json("/api/shares", by="label") == news.json("shares", "news", "--by", "label")
    assert client.json("/api/train")["model"]["settings"] == news.json("train", "news")["model"]["settings"]


def test_the_library_names_options_by_their_declared_names(described):
    declared = {option["name"] for operation in described["operations"].values() for option in operation["options"]}
    for path in [*ROOT.glob("src/**/*.cpp"), *ROOT.glob("src/**/*.h")]:
        lines = [line for line in path.read_text(encoding="utf-8").splitlines() if not line.lstrip().startswith("/")]
        assert set(re.findall(r"‹(\w+)", "".join(lines))) <= declared, path
        others = [line for line in lines if not re.search(r"\.flag = |topicsmith \w|libreoffice", line)]
        assert [line for line in others if re.search(r'"[^"]*(?<![\w!-])--[a-z]+[^"]*"', line)] == [], path


def test_each_front_spells_a_message_its_own_way(news, client):
    assert (
        "--no-topics goes with --method auto"
        in news("search", "news", "soup", "--no-topics", "--method", "bm25", status=2).stderr
    )
    message = client.json("/api/search", 400, query="soup", use_topics=False, method="bm25")["error"]
    assert message == '"use_topics": false goes with "method": "auto"'
    (news.folder / "model.toml").write_text("passes = 2.5")
    assert "model.toml: passes takes" in news("train", "news", "--config", "model.toml", status=2).stderr
    assert "'‹soup›'" in news("search", "news", "--doc", "‹soup›", status=1).stderr


def test_options_add_to_the_lists_of_a_settings_file(news, client):
    (news.folder / "model.toml").write_text('regularizers = ["0.1 Decorrelation"]\ntopics = [2, 4]')
    typed = news.json("train", "news", "--config", "model.toml", "--regularizer", "0.1 SparsePhi", "--topics", 3)
    table = {"regularizers": "0.1 Decorrelation", "topics": [2, 4]}
    sent = client.json("/api/train", training=table, regularizers="0.1 SparsePhi", topics=3)
    settings = typed["model"]["settings"]
    own = [(each["name"], each["tau"]) for each in settings["regularizers"] if not each.get("from_recipe")]
    assert (own, settings["topics"]) == ([("Decorrelation", 0.1), ("SmoothPhi", -0.1)], [3])
    assert sent["model"]["settings"] == settings


def test_brackets_are_only_text(cli):
    (cli.folder / "posts.jsonl").rename(cli.folder / "[a,b]")
    cli("build", "[a,b]", "-o", "[new]", "--topics", 3, "--id-prefix=[x]")
    assert sorted(path.name for path in cli.folder.iterdir()) == ["[a,b]", "[new]"]
    assert cli.json("search", "[new]", "soup")["hits"][0]["id"].startswith("[x]food")


def test_an_option_of_another_form_is_refused(news):
    assert "--keep goes with --use" in news("bank", "news", "--keep", status=2).stderr
    assert "--models does not go with --list" in news("bank", "news", "--list", "--models", 2, status=2).stderr
