import subprocess
import time

import pytest


def tune(cli, recipe, *options):
    (cli.folder / "recipe.toml").write_text(recipe)
    return cli.json("tune", "news", "--recipe", "recipe.toml", *options)


def test_an_experiment_that_adds_a_level_gives_the_same_model_again(news):
    recipe = '[[stages]]\npasses = 2\n[[stages]]\npasses = 2\nvary = { setting = "level", values = 6 }'
    first, second = tune(news, recipe), tune(news, recipe)
    assert second["reused"] == 2
    assert second["best"] == first["best"]


@pytest.mark.parametrize("key", ["until = 2", "ramp = 6", "from = 3"])
def test_a_schedule_that_changes_nothing_leaves_other_regularizers_their_own(news, key):
    recipe = f"""
        [model]
        model = "plsa"
        regularizers = [{{ name = "SmoothPhi", tau = 0.3, {key} }}]
        [[stages]]
        passes = 4
        vary = {{ regularizer = "Decorrelation", values = 0.001 MORE }}
    """
    plain, scheduled = (
        tune(news, recipe.replace("MORE", more))["trials"][0]["scores"]["perplexity"]
        for more in ("", ', schedule = "prev_tau", tolerance = 10')
    )
    assert scheduled == pytest.approx(plain, rel=1e-3)


def test_a_watched_measure_may_be_spelled_as_in_options(news):
    knob = 'regularizer = "SmoothPhi", values = 0.3, schedule = "prev_tau", watch = "{}"'
    recipe = "[[stages]]\npasses = 3\nvary = {{ " + knob + " }}"
    assert (
        tune(news, recipe.format("Holdout-perplexity"))["best"]
        == tune(news, recipe.format("holdout_perplexity"))["best"]
    )


def test_a_trial_without_the_main_modality_fails(cli, posts):
    cli("build", cli.write("a.jsonl", posts(60, 1)), "-o", "news", "--topics", 3, "--modality", "label")
    report = tune(
        cli, '[[stages]]\nselect = "perplexity -> min"\nvary = { setting = "modality:text", values = [0, 1] }'
    )
    assert [trial["selected"] for trial in report["trials"]] == [False, True]
    assert "which this one lacks" in report["trials"][0]["failure"]


def test_collect_takes_different_trials(news):
    report = tune(
        news,
        """
        [model]
        model = "plsa"
        [[stages]]
        passes = 3
        strategy = "greedy"
        select = "perplexity -> min COLLECT 2"
        vary = [{ regularizer = "SmoothTheta", values = [0, 0.1] }, { regularizer = "SmoothPhi", values = [0, 0.1] }]
    """,
    )
    assert len({trial["id"] for trial in report["trials"] if trial["selected"]}) == 2


@pytest.mark.parametrize(
    ("stage", "option", "cause"),
    [
        ('vary = { setting = "topics", values = 2 }', "--topics=7", "first stage varies it"),
        ('vary = { setting = "seed", values = 2 }', "--seed=7", "first stage varies it"),
        ('select = "phi_sparsity@* -> max"', "--seed=1", "each_modality"),
        ('vary = { regularizer = "SmoothPhi", values = 1, watch = "stability" }', "--seed=1", "cannot be watched"),
    ],
)
def test_what_cannot_work_is_refused(news, stage, option, cause):
    (news.folder / "recipe.toml").write_text("[[stages]]\n" + stage)
    assert cause in news("tune", "news", "--recipe", "recipe.toml", option, status=2).stderr


@pytest.mark.parametrize("recipe", ["baseline", "exploratory-search", "multimodal-search", "intra-text"])
def test_a_shipped_recipe_keeps_its_tree_and_makes_the_best_current(news, recipe):
    report = news.json("tune", "news", "--recipe", recipe)
    selected = {trial["id"]: trial for trial in report["trials"] if trial["selected"]}
    assert all(trial["parent"] in (None, *selected) for trial in report["trials"])
    assert news.json("info", "news")["model"]["version"] == report["version"] == 2
    assert {pair["distance"] for pair in news.json("compare", "news", f"trial-{report['best']}")["pairs"]} == {0}
    assert news.json("tune", "news", "--list")["experiments"][0]["trials"] == report["trials"]


def test_the_server_runs_a_shipped_recipe(client):
    assert client.json("/api/tune", recipe="baseline", topics=3)["recipe"] == "baseline"


RECIPE = """
[model]
passes = 3
[[stages]]
select = "holdout_perplexity -> min COLLECT 2"
vary = [{ setting = "topics", values = [4, 3] }, { setting = "seed", values = [1, 2] }]
[[stages]]
vary = { regularizer = "Decorrelation", start = 0.001, step = 0.001, count = 8, schedule = "prev_tau * 1.5" }
select = "npmi -> max"
[[stages]]
vary = { setting = "level", values = 6 }
"""


def test_a_killed_experiment_resumes_to_the_same_model(cli):
    (cli.folder / "recipe.toml").write_text(RECIPE)
    for name in ("whole", "killed"):
        cli("build", "posts.jsonl", "-o", name, "--topics", 3)
    before = cli.exported("killed")
    expected = cli.json("tune", "whole", "--recipe", "recipe.toml")
    process = cli.start("tune", "killed", "--recipe", "recipe.toml", stdout=subprocess.DEVNULL)
    while len(list((cli.folder / "killed" / "parts").glob("*-trial"))) < 4:
        assert process.poll() is None
        time.sleep(0.001)
    process.kill()
    process.wait()
    assert cli.exported("killed") == before
    resumed = cli.json("tune", "killed", "--recipe", "recipe.toml")
    assert 3 <= resumed["reused"] < len(expected["trials"])
    assert resumed["trials"] == expected["trials"]
    assert cli.exported("killed") == cli.exported("whole")
    assert cli.json("verify", "killed")["ok"]

    cli("tune", "killed", "--use", 1)
    assert cli.exported("killed") == before
