"""How a workspace shows itself."""

from topicsmith import Workspace


def test_a_workspace_shows_its_size_and_topics(workspace):
    workspace.mark("t2", name="<script>$1")
    assert repr(workspace) == f"<Workspace {str(workspace.path)!r}: 90 documents, 3 topics>"
    page = workspace._repr_html_()
    assert all(text in page for text in ("90 documents, 3 topics", "&lt;script&gt;$1"))
    assert "<script" not in page


def test_only_the_largest_broad_topics_are_shown(workspace):
    workspace.train(topics=[14, 16], passes=2)
    page = workspace._repr_html_()
    assert "14 → 16 topics" in page
    assert page.count("<tr>") == 12
    assert "And 2 more" in page


def test_it_never_fails(rows, tmp_path):
    workspace = Workspace(tmp_path / "<i>")
    assert "&lt;i&gt;" in workspace._repr_html_()
    assert "<i>" not in workspace._repr_html_()
    assert "workspace" in repr(workspace).partition(": ")[2]
    workspace.import_documents(rows)
    assert repr(workspace).endswith(": 90 documents, no model>")
    assert "train()" in workspace._repr_html_()
