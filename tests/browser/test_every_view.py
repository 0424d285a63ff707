"""What holds for every view, of text and of purchases."""

import random
import re

import pytest
from views import VIEWS
from visitor import LONG_NAME

COMMAND_LINE = r"topicsmith [a-z]+|--[a-z]{2,}|[‹`][a-z]"
CODE_NAMES = r"\b[a-z]+_[a-z0-9]+|\b(?:bm25|tfidf|npmi|NaN|undefined|null)\b|Model \d"


@pytest.fixture
def texts(cli, posts):
    records = [post | {"date": f"2024-0{1 + n % 5}-10"} for n, post in enumerate(posts(120))]
    cli("build", cli.write("a.jsonl", records), "-o", "news", "--topics", "3,6")
    cli("mark", "news", "t1", "good", "--name", LONG_NAME)
    cli("mark", "news", "t5", "bad", "--name", LONG_NAME)
    cli("improve", "news")
    cli("bank", "news", "--models", 2)


@pytest.mark.parametrize(("theme", "width"), [("light", 1366), ("dark", 390)])
def test_every_view_is_accessible_fits_and_speaks_plainly(user, page, texts, theme, width):
    page.emulate_media(color_scheme=theme)
    page.set_viewport_size({"width": width, "height": 800})
    faults = {}
    for view in VIEWS:
        user.visit(view)
        found = re.findall(rf"(.{{0,30}}(?:{COMMAND_LINE}|{CODE_NAMES}).{{0,30}})", page.inner_text("main"))
        found += user.serious_violations()
        found += ["sideways scroll"] * (user.sideways_scroll() > 0)
        found += ["no lead"] * (page.locator("main .lead h1").count() != 1)
        found += ["several next actions"] * (page.locator("main .lead .primary").count() > 1)
        if found:
            faults[view] = found
    assert faults == {}


def test_a_workspace_of_purchases_speaks_of_clients_and_purchases(user, page, cli):
    generator = random.Random(1)
    lines = [
        f"food{client},goods {client % 3 * 15 + generator.randrange(15)},{1 + n},2024-0{1 + n % 5}-02"
        for client in range(90)
        for n in range(20)
    ]
    (cli.folder / "sales.csv").write_text("\n".join(["client,code,amount,date", *lines]))
    columns = ("--client", "client", "--code", "code", "--amount", "amount", "--date", "date")
    cli("build", "sales.csv", "-o", "news", "--format", "transactions", *columns, "--topics", "3,6")
    faults = {}
    for view in VIEWS:
        if view == "results/method":
            continue  # it tells a paper's reader that a client's purchases are the model's document
        user.visit(view.replace("soup", "goods"))
        page.locator("main details").evaluate_all("(folds) => folds.forEach((fold) => (fold.open = true))")
        user.settle()
        hints = page.locator("[title], [aria-label], [placeholder]").evaluate_all(
            "(all) => all.map((each) => [each.title, each.ariaLabel, each.placeholder].join(' '))"
        )
        said = "\n".join([page.inner_text("body"), *hints])
        if found := re.findall(r"(?i).{0,40}\b(?:documents?|words?|texts?)\b.{0,30}", said):
            faults[view] = sorted(set(found))[:5]
    assert faults == {}
