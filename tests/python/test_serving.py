import urllib.request


def test_python_serves_and_reports(workspace, tmp_path):
    workbench = workspace.serve()
    with urllib.request.urlopen(workbench.url) as response:
        assert b"<title>Topicsmith" in response.read()
    workbench.stop()
    assert "garlic" in workspace.report(tmp_path / "report.html").read_text()
