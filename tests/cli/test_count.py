"""`count`'s advice, and the default number of topics."""

import random
import shlex

import pytest

CRITERIA = 34


def write_planted(cli, subjects, documents, words=None):
    """Each document has words of one subject. With one subject, they are noise."""
    generator = random.Random(1)
    words = words or max(15, 300 // subjects**2)
    lines = [
        f"d{n} " + " ".join(f"s{n % subjects}w{generator.randrange(words)}" for _ in range(30)) + "\n"
        for n in range(documents)
    ]
    (cli.folder / "planted.vw").write_text("".join(lines))
    return "planted.vw"


def counted(cli, subjects, documents, *options):
    cli("import", write_planted(cli, subjects, documents), "-o", "ws")
    return cli.json("count", "ws", *options)


def levels(info):
    return [level["topics"] for level in info["model"]["levels"]]


@pytest.mark.parametrize("subjects", [2, 7, 13])
def test_the_planted_number_is_the_only_suggestion(cli, subjects):
    report = counted(cli, subjects, 20 * 14)
    (suggestion,) = report["suggestions"]
    assert (suggestion["topics"], suggestion["detail"], report["weak"]) == (subjects, "best", False)
    assert suggestion["exclusivity"] == suggestion["stability"] == 1
    assert len(suggestion["names"]) == min(subjects, 5)
    assert report["recommended"][0] <= subjects <= report["recommended"][1]
    assert report["criteria"] == []


def test_separation_is_the_modularity_of_the_clusters(cli):
    report = counted(cli, 4, 160, "--topics", "1,4")
    # No neighbour is in another subject, and a random document is in one's own a quarter of the time.
    assert report["separation"] == pytest.approx([0, 1 - 1 / 4], abs=1e-6)


def test_subjects_within_subjects_give_a_broad_and_a_fine_count(cli):
    generator = random.Random(1)
    lines = []
    for n in range(480):
        words = [f"b{n % 4}w{generator.randrange(20)}" for _ in range(24)]
        words += [f"f{n % 24}w{generator.randrange(8)}" for _ in range(3)]
        lines.append(f"d{n} {' '.join(words)}\n")
    (cli.folder / "nested.vw").write_text("".join(lines))
    cli("import", "nested.vw", "-o", "ws")
    suggestions = cli.json("count", "ws", "--topics", "2,4,24")["suggestions"]
    assert [(one["topics"], one["detail"]) for one in suggestions] == [(4, "broad"), (24, "fine")]


def test_noise_gets_advice_and_a_warning(cli):
    report = counted(cli, 1, 300)
    assert report["weak"]
    assert len(report["suggestions"]) == 1
    assert report["recommended"] is None
    text = cli("count", "ws").stdout
    assert "The evidence is weak" in text
    assert "Stability is low" in text
    assert text.splitlines()[-1] == f"  topicsmith train ws --topics {report['suggestions'][-1]['topics']}"


def test_noise_gets_the_fewest_topics_though_more_divide_it_better(cli):
    report = counted(cli, 1, 300, "--topics", "2,10")
    assert report["separation"][0] < report["separation"][1]
    assert [suggestion["topics"] for suggestion in report["suggestions"]] == [2]


def test_short_texts_are_not_called_incoherent(cli):
    generator = random.Random(1)
    lines = [f"d{n} " + " ".join(f"s{n % 4}w{generator.randrange(40)}" for _ in range(4)) + "\n" for n in range(400)]
    (cli.folder / "short.vw").write_text("".join(lines))
    cli("import", "short.vw", "-o", "ws")
    first = cli.json("count", "ws", "--topics", "2,4")["suggestions"][0]
    assert (first["coherence"] < 0.05, first["verdicts"][0][:21]) == (True, "Coherence says little")
    cli("train", "ws", "--topics", 4)
    review = cli.json("review", "ws")
    assert review["topics"][0]["coherence"] < 0.05
    assert (review["topics"][0]["grade"], review["quality"][:26]) == ("unknown", "The documents have too few")


def test_copies_do_not_make_noise_stable(cli):
    source = cli.folder / write_planted(cli, 1, 150)
    lines = source.read_text().splitlines(keepends=True)
    source.write_text("".join(f"c{copy}{line}" for copy in range(5) for line in lines))
    cli("import", source.name, "-o", "ws")
    (suggestion,) = cli.json("count", "ws")["suggestions"]
    assert suggestion["stability"] < 0.3


@pytest.mark.parametrize("documents", [1, 3, 30])
def test_a_tiny_corpus_gets_advice(cli, documents):
    report = counted(cli, 3, documents)
    assert 1 <= len(report["suggestions"]) <= 3
    assert max(report["topics"]) <= max(2, documents / 4)
    assert (report["suggestions"][0]["stability"] is None) == (documents < 10)


def test_the_printed_command_trains_with_the_given_settings(cli):
    cli("import", write_planted(cli, 4, 160), "-o", "my ws")
    given = ["--model", "plsa", "--passes", 9, "--no-damp-counts", "--regularizer", "-0.01 SmoothPhi #t1", "--seed", 5]
    program, *command = shlex.split(cli("count", "my ws", "--topics", "2:6", *given).stdout.splitlines()[-1], True)
    assert program == "topicsmith"
    printed = cli.json(*command)["model"]["settings"]
    assert printed == cli.json("train", "my ws", "--topics", 4, *given)["model"]["settings"]


def test_every_suggestion_has_room_for_the_seed_words(cli):
    seeds = [part for n in range(5) for part in ("--seed-words", f"s{n % 3}w{n}")]
    assert min(counted(cli, 3, 120, *seeds)["topics"]) == 5


@pytest.mark.parametrize("option", [["--all"], ["--restarts", 1], ["--renormalize", "kl"], ["--whole-documents"]])
def test_the_criteria_come_with_their_options_and_leave_the_advice(cli, option):
    plain = counted(cli, 3, 45, "--topics", "2,3", "--passes", 2)
    report = cli.json("count", "ws", "--topics", "2,3", "--passes", 2, *option)
    assert len(report["criteria"]) == CRITERIA
    assert report["suggestions"] == plain["suggestions"]


@pytest.mark.parametrize("subjects", [4, 13])
def test_the_default_follows_the_groups_of_a_corpus_of_one_size(cli, subjects):
    info = cli.json("build", write_planted(cli, subjects, 300), "-o", "ws")
    assert levels(info) == info["model"]["settings"]["topics"] == [subjects]
    assert any(f"fall into about {subjects} groups" in note for note in info["notes"])


@pytest.mark.parametrize(
    ("subjects", "options", "topics", "reason"),
    [
        (1, [], 8, "no clear groups"),
        (2, [], 3, "which is too few for 300 documents"),
        (4, ["--model", "plsa"], 8, "by the number of documents"),
        (4, ["--regularizer", "0.1 SmoothPhi #t8"], 8, "by the number of documents"),
    ],
)
def test_the_default_says_where_it_does_not_follow_them(cli, subjects, options, topics, reason):
    info = cli.json("build", write_planted(cli, subjects, 300), "-o", "ws", *options)
    assert levels(info) == [topics]
    assert any(reason in note for note in info["notes"])


@pytest.mark.parametrize("subjects", [6, 22])
def test_the_default_is_the_model_of_its_counts_at_any_thread_count(cli, subjects):
    source = write_planted(cli, subjects, 600)
    chosen = levels(cli.json("build", source, "-o", "default", "--threads", 2))
    assert chosen == [subjects]
    cli("build", source, "-o", "asked", "--threads", 1, "--topics", ",".join(map(str, chosen)))
    assert cli.exported("default") == cli.exported("asked")


@pytest.mark.parametrize(("subjects", "finest"), [(7, 30), (40, 40)])
def test_a_default_of_thousands_of_documents_is_a_tree_with_their_groups_at_one_level(cli, subjects, finest):
    source = write_planted(cli, subjects, 3000)
    chosen = levels(cli.json("build", source, "-o", "default", "--passes", 1))
    assert (len(chosen), chosen[-1], subjects in chosen) == (2, finest, True)
    cli("build", source, "-o", "asked", "--passes", 1, "--topics", ",".join(map(str, chosen)))
    assert cli.exported("default") == cli.exported("asked")


def test_a_tree_goes_by_the_size_where_the_groups_depend_on_the_scale(cli):
    generator = random.Random(1)
    places = [generator.randrange(600) for _ in range(3000)]  # on a ring of words, which any cuts divide alike
    lines = [
        f"d{n} {' '.join(f'w{(place + generator.randrange(20)) % 600}' for _ in range(15))}\n"
        for n, place in enumerate(places)
    ]
    (cli.folder / "ring.vw").write_text("".join(lines))
    info = cli.json("build", "ring.vw", "-o", "ws", "--passes", 1)
    assert levels(info) == [6, 30]
    assert any("divide well in more than one way" in note for note in info["notes"])


def test_the_advice_is_the_same_at_any_thread_count(cli):
    assert counted(cli, 1, 120, "--threads", 1) == cli.json("count", "ws", "--threads", 2)


@pytest.mark.parametrize("planted", [1, 5])
def test_count_finds_planted_topics_and_invents_none(cli, planted):
    cli("import", write_planted(cli, planted, 200, words=15), "-o", "ws")
    options = ["count", "ws", "--topics", "2:8", "--restarts", 2, "--renormalize", "kl", "--stability", 2]
    report = cli.json(*options)
    assert report["recommended"] == ([4, 6] if planted == 5 else None)
    assert {"aic", "rpc", "instability", "d_spectral"} <= {criterion["name"] for criterion in report["criteria"]}
    assert len(report["renormalization"]["mean"]) == 7
    assert ("No evidence" in cli(*options).stdout) == (planted == 1)
