import contextlib
from pathlib import Path

from playwright.sync_api import expect

SCRIPT = "</script><script>window.hacked=1</script><img src=x onerror='window.hacked=1'>"
LONG_NAME = "Жалобы на электроэнергетическую инфраструктуру, Donaudampfschifffahrtsgesellschaftskapitän"
AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"


def button(page, name):
    return page.get_by_role("button", name=name).first


class Visitor:
    """A person at a browser, with a workbench of their own or someone else's."""

    def __init__(self, page, cli, servers, downloads):
        self.page, self.cli, self.downloads = page, cli, downloads
        self.server = servers.enter_context(contextlib.ExitStack())
        self.url = None

    def serve(self, workspace="news"):
        self.url = self.server.enter_context(self.cli.serving(*[workspace] * bool(workspace)))

    def stop_server(self):
        self.server.close()

    def visit(self, view=""):
        """Opens a view afresh, of the workspace `news` unless another is served, and waits until it is whole."""
        if self.url is None:
            self.serve()
        self.page.goto("about:blank")
        self.page.goto(f"{self.url}#/{view}")
        self.settle()
        alerts = self.page.get_by_role("alert").all_inner_texts()
        assert not alerts, f"{view}: {alerts}"

    def settle(self):
        expect(self.page.locator("main :is(h1, .empty, .error)").first).to_be_visible()
        expect(self.page.locator(".loading, .chart:empty")).to_have_count(0)

    def hold(self, key, repeats=4):
        for _ in range(1 + repeats):
            self.page.keyboard.down(key)
        self.page.keyboard.up(key)

    def drop(self, *paths):
        """Drags files or folders in. Only Chromium can be made to; Firefox gets the files by its chooser."""
        if self.downloads is not None:
            files = [file for path in paths for file in (path, *path.rglob("*")) if file.is_file()]
            self.page.locator("input[name=files]").set_input_files(files)
            return
        expect(self.page.locator(".drop-zone")).to_be_visible()
        session = self.page.context.new_cdp_session(self.page)
        dragged = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
        for stage in ("dragEnter", "dragOver", "drop"):
            session.send("Input.dispatchDragEvent", {"type": stage, "x": 200, "y": 300, "data": dragged})

    def download(self, control):
        """Clicks it, and gives the file's name and bytes."""
        if self.downloads is None:
            with self.page.expect_download() as download:
                control.click()
            return download.value.suggested_filename, download.value.path().read_bytes()
        control.click()  # Firefox tells of no download
        for _ in range(400):
            files = list(self.downloads.iterdir())
            if len(files) == 1 and files[0].suffix != ".part" and files[0].stat().st_size > 0:
                content = files[0].read_bytes()
                files[0].unlink()
                return files[0].name, content
            self.page.wait_for_timeout(50)
        raise AssertionError("nothing was saved")

    def serious_violations(self):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text())
        found = self.page.evaluate("axe.run({resultTypes: ['violations']}).then((result) => result.violations)")
        return [
            (rule["id"], rule["nodes"][0]["html"][:200], rule["nodes"][0]["failureSummary"])
            for rule in found
            if rule["impact"] in ("serious", "critical")
        ]

    def sideways_scroll(self):
        return self.page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")
