import pytest

from ladder.widgets import SearchTrees


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """Boards save into the current folder, so each test gets a new one."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(SearchTrees, "games", {})
