import csv
import io
import itertools
import re

import pytest
from playwright.sync_api import expect
from visitor import LONG_NAME, SCRIPT

# The box around the pixels of one colour, in the page's coordinates, or null. A lone dot lets some white through.
FIND_COLOUR = """(canvas, wanted) => {
  const {data, width} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const [xs, ys, {left, top}] = [[], [], canvas.getBoundingClientRect()];
  for (let at = 0; at < data.length; at += 4) {
    const isOff = (white) => wanted.some((value, n) => Math.abs(value + white * (255 - value) - data[at + n]) > 10);
    if (isOff(0) && isOff(0.2)) continue;
    xs.push(left + (at / 4) % width);
    ys.push(top + Math.floor(at / 4 / width));
  }
  const [x, y] = [xs, ys].map((all) => all.toSorted((a, b) => a - b));
  return xs.length ? {left: x[0], top: y[0], right: x.at(-1), bottom: y.at(-1), first: [xs[0], ys[0]]} : null;
}"""


@pytest.fixture
def mapped(cli, posts):
    """Three subjects, far apart, each with a label and a month of its own."""
    records = [post | {"date": f"2024-0{1 + n % 3}-10"} for n, post in enumerate(posts(90))]
    records[1] |= {"title": SCRIPT}
    cli("build", cli.write("a.jsonl", records), "-o", "news", "--topics", 3)
    return cli


def key_of(page, name):
    return page.locator(".map-legend li", has_text=name)


def colour_of(page, name):
    written = key_of(page, name).locator(".swatch").evaluate("(swatch) => getComputedStyle(swatch).backgroundColor")
    return [int(value) for value in re.findall(r"\d+", written)]


def dots_of(page, colour):
    return page.locator(".map-stage canvas").evaluate(FIND_COLOUR, colour)


def corners(box, margin=8):
    left, top, right, bottom = box["left"] - margin, box["top"] - margin, box["right"] + margin, box["bottom"] + margin
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def drag(page, path):
    page.mouse.move(*path[0])
    page.mouse.down()
    for place in path[1:]:
        page.mouse.move(*place, steps=2)
    page.mouse.up()


def picture(page):
    page.evaluate("new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))")
    return hash(page.locator(".map-stage canvas").evaluate("(canvas) => canvas.toDataURL()"))


def labels_are_readable(page):
    """Gives their texts."""
    stage = page.locator(".map-stage").bounding_box()
    labels = page.locator(".map-labels span").evaluate_all(
        "(all) => all.map((each) => ({...each.getBoundingClientRect().toJSON(), text: each.textContent,"
        " spills: each.scrollWidth > each.clientWidth}))"
    )
    for label in labels:
        assert not label["spills"]
        assert stage["x"] <= label["left"] < label["right"] <= stage["x"] + stage["width"]
        assert stage["y"] <= label["top"] < label["bottom"] <= stage["y"] + stage["height"]
    for a, b in itertools.combinations(labels, 2):
        assert a["right"] <= b["left"] or b["right"] <= a["left"] or a["bottom"] <= b["top"] or b["bottom"] <= a["top"]
    return {"".join(label["text"].split()) for label in labels}


@pytest.mark.main_path
def test_a_selection_is_read_searched_and_downloaded_and_outlasts_a_reload(user, page, mapped):
    user.visit("map?colour=label")
    lead, entries = page.locator(".lead p"), page.locator(".map-entry h3")
    expect(lead).to_contain_text("90 documents")
    page.get_by_role("button", name="Select documents").click()
    drag(page, corners(dots_of(page, colour_of(page, "food"))))
    expect(lead).to_contain_text("30 documents selected")
    expect(entries.first).to_have_text(SCRIPT)
    page.get_by_role("button", name="Next").click()
    page.reload()
    expect(lead).to_contain_text("30 documents selected")
    expect(entries.first).to_have_text("No. 25")

    _, content = user.download(page.get_by_role("button", name="Download as a table"))
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert [row["id"] for row in rows] == [f"food{number}" for number in range(1, 90, 3)]
    assert all(row["topic_name"] for row in rows)

    page.get_by_label("Search in the selection").fill("rocket")
    page.keyboard.press("Enter")
    expect(lead).to_contain_text("“rocket” in the selection")
    expect(page.locator(".map-legend li")).to_have_text([re.compile("^food")])
    entries.first.get_by_role("link").click()
    expect(page.locator(".map-reader")).to_contain_text("rocket")
    page.get_by_role("link", name="Open this document").click()
    expect(page).to_have_url(re.compile("#/document/food"))
    page.go_back()
    expect(lead).to_contain_text("“rocket” in the selection")
    page.get_by_role("button", name="Unselect").click()
    expect(key_of(page, "space")).to_be_visible()


def test_colours_hits_filters_and_reading_a_dot(user, page, mapped):
    user.visit("map")
    topics = [topic for topic in mapped.json("topics", "news")["topics"] if not topic["background"]]
    for topic in topics:
        assert colour_of(page, topic["name"]) == list(bytes.fromhex(topic["colour"][1:]))
        assert dots_of(page, colour_of(page, topic["name"]))
    page.get_by_label("Colour by").select_option("date")
    expect(page.locator(".map-legend li")).to_have_text([f"10 {month} 202430" for month in ("Jan", "Feb", "Mar")])
    february = dots_of(page, colour_of(page, "Feb"))
    page.get_by_label("Colour by").select_option("label")
    food, space = colour_of(page, "food"), colour_of(page, "space")
    assert dots_of(page, food)["left"] == pytest.approx(february["left"], abs=12)

    page.mouse.move(*dots_of(page, space)["first"])
    expect(page.get_by_role("tooltip")).to_contain_text(re.compile("rocket|orbit|moon"))
    title = page.get_by_role("tooltip").locator("h3").inner_text()
    page.mouse.down()
    page.mouse.up()
    expect(page.locator(".map-reader h2")).to_have_text(title)

    key_of(page, "food").get_by_role("link").click()
    expect(page.locator(".lead p")).to_contain_text("30 documents under these filters")
    assert dots_of(page, food)
    assert not dots_of(page, space)
    user.visit("map?colour=label&q=zzzzzz")
    expect(page.locator(".lead p")).to_contain_text("No document fits")
    user.visit("map?colour=label&doc=food4")
    ring, box = page.locator(".map-ring.open").bounding_box(), dots_of(page, food)
    assert box["left"] - 5 <= ring["x"] + ring["width"] / 2 <= box["right"] + 5
    assert box["top"] - 5 <= ring["y"] + ring["height"] / 2 <= box["bottom"] + 5

    page.get_by_role("button", name="Use the dark theme").click()
    picture(page)
    assert not dots_of(page, [255, 255, 255])


def test_labels_go_from_broad_to_fine_and_the_view_is_kept(user, page, cli, posts):
    cli("build", cli.write("a.jsonl", posts(300, length=6)), "-o", "news", "--topics", "3,18")
    cli("mark", "news", "t1", "good", "--name", LONG_NAME)
    names = {1: set(), 2: set()}
    for topic in cli.json("topics", "news")["topics"]:
        names[topic["level"]].add("".join(topic["name"].split()))
    page.set_viewport_size({"width": 390, "height": 800})
    user.visit("map")
    broad = labels_are_readable(page)
    assert len(broad) == 3
    assert all(label in names[1] or label.startswith("Жалобы") for label in broad)
    assert page.locator("main :is(a, button, input, select, [tabindex]):not([tabindex='-1'])").count() < 15
    whole = picture(page)

    page.locator(".map-labels span").first.hover(force=True)
    page.mouse.wheel(0, -600)
    expect(page.locator(".map-legend li").nth(3)).to_be_visible()
    assert names[2] >= labels_are_readable(page) != set()
    seen = {whole, picture(page)}
    page.locator(".map-stage").focus()
    for key in ("ArrowLeft", "+", "ArrowUp"):
        page.keyboard.press(key)
        seen.add(picture(page))
        labels_are_readable(page)
    assert len(seen) > 3
    page.get_by_role("button", name="Whole map").click()
    assert picture(page) == whole

    page.get_by_role("button", name="Zoom in").click()
    zoomed = picture(page)
    assert zoomed != whole
    page.reload()
    user.settle()
    assert picture(page) == zoomed
    page.get_by_role("link", name="Topics", exact=True).click()
    expect(page.locator(".map")).to_have_count(0)
    page.go_back()
    expect(page.locator(".map-labels")).to_be_attached()
    assert picture(page) == zoomed


def test_a_finger_pinches_and_selects_a_box_which_becomes_a_topic(user, page, mapped):
    user.visit("map?colour=label")
    touch = page.context.new_cdp_session(page)
    touch.send("Emulation.setTouchEmulationEnabled", {"enabled": True, "maxTouchPoints": 2})
    page.reload()
    user.settle()

    def swipe(*fingers):
        for kind, step in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
            points = [{"x": x + step * (to_x - x), "y": y + step * (to_y - y)} for (x, y), (to_x, to_y) in fingers]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    whole = picture(page)
    swipe([(400, 500), (300, 500)], [(500, 500), (600, 500)])
    assert picture(page) != whole
    page.get_by_role("button", name="Whole map").click()
    page.get_by_role("button", name="Lasso").click()
    swipe(corners(dots_of(page, colour_of(page, "space")))[::2])
    expect(page.locator(".lead p")).to_contain_text("30 documents selected")

    page.get_by_role("button", name="Make a topic").click()
    page.get_by_label("Its name").fill("Flights")
    page.get_by_role("button", name="Make the topic").dblclick()
    expect(page.locator(".lead p")).to_contain_text("in “Flights”")
    assert [topic["name"] for topic in mapped.json("topics", "news")["topics"]].count("Flights") == 1


def test_added_documents_join_the_map_and_an_older_selection_is_not_misread(user, page, mapped, posts):
    user.visit("map")
    page.get_by_role("button", name="Select all in view").press("Enter")
    expect(page.locator(".lead p")).to_contain_text("90 documents selected")
    mapped("import", mapped.write("b.jsonl", list(posts(96))[90:]), "-o", "news", "--append")
    expect(page.locator(".lead p")).to_contain_text("96 documents, each a dot")
    expect(page.locator(".note")).to_contain_text("Select again")


def test_a_search_hands_its_topic_or_its_hits_to_the_map(user, page, mapped):
    food = mapped.json("search", "news", "soup")["topics"][0]["id"]
    lead = page.locator(".map .lead p")
    user.visit(f"search?q=soup&within={food}")
    page.get_by_role("link", name="See them on the map").click()
    expect(page.get_by_label("Topic to show")).to_have_value(food)
    user.visit("search?doc=food1&k=5")
    page.get_by_role("link", name="See them on the map").click()
    expect(lead).to_contain_text("5 documents selected")
    page.get_by_role("button", name="Unselect").click()
    expect(lead).to_contain_text("90 documents, each a dot")
