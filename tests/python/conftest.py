import pytest

import topicsmith


@pytest.fixture
def rows(posts):
    return list(posts(90))


@pytest.fixture
def workspace(rows, tmp_path):
    return topicsmith.Workspace.build(rows, tmp_path / "news", topics=3)
