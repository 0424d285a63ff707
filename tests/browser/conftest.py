import contextlib
import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright
from visitor import Visitor

expect.set_options(timeout=20_000)


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("main_path"):
        metafunc.parametrize("engine", ["chromium", "firefox"], indirect=True)


@pytest.fixture
def engine(request):
    return getattr(request, "param", "chromium")


@pytest.fixture(scope="session")
def browsers(tmp_path_factory):
    """Starts each of the system's browsers when it is first needed."""
    downloads, started = tmp_path_factory.mktemp("downloads"), {}

    def browser(engine):
        if engine == "firefox" and engine not in started:
            if int(re.findall(rb"\d+", subprocess.check_output(["firefox-esr", "--version"]))[0]) <= 140:
                pytest.skip("Playwright cannot drive so old a Firefox; Debian's security updates have a newer one")
            started[engine] = playwright.firefox.launch(
                channel="moz-firefox", executable_path=shutil.which("firefox-esr"), downloads_path=downloads
            )
        elif engine not in started:
            started[engine] = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        return started[engine], downloads

    with sync_playwright() as playwright:
        yield browser
        for each in started.values():
            each.close()


@pytest.fixture
def new_visitor(browsers, engine, cli):
    """Each has their own browser profile. Afterwards no script may have failed, and no request left the machine."""
    problems, visitors = [], []
    browser, downloads = browsers(engine)

    def note_message(message):
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            problems.append(message.text)

    def note_request(request):
        if not re.match(r"http://127\.0\.0\.1:|file:|blob:|data:|about:", request.url):
            problems.append(request.url)

    def make():
        context = stack.enter_context(contextlib.closing(browser.new_context(viewport={"width": 1366, "height": 768})))
        page = context.new_page()
        page.set_default_timeout(20_000)
        page.on("console", note_message)
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("request", note_request)
        visitors.append(Visitor(page, cli, servers, downloads if engine == "firefox" else None))
        return visitors[-1]

    with contextlib.ExitStack() as servers, contextlib.ExitStack() as stack:
        yield make
        assert [visitor.page.evaluate("window.hacked") for visitor in visitors] == [None] * len(visitors)
    assert problems == []


@pytest.fixture
def user(new_visitor):
    return new_visitor()


@pytest.fixture
def page(user):
    return user.page
