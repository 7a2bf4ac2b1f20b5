import pytest
from playwright.sync_api import expect

from paipu.show.board.desk import Desk
from tests.show.board.boards import Served, Tab

#: The first search on a new machine compiles the engine.
PATIENCE_MS = 240_000


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path / "board", None)


@pytest.fixture
def serve(tmp_path):
    """Starts a board on this machine's loopback address. All boards of a test share one folder."""
    started = []

    def start(*sources, **options):
        started.append(Served(tmp_path / "board", sources, **options))
        return started[-1]

    yield start
    for served in started:
        served.stop()


@pytest.fixture
def open_tab(browser):
    """Opens a tab the size of a small phone. The test fails if a script does, or if it asks another host."""
    context = browser.new_context(viewport={"width": 360, "height": 700}, has_touch=True)
    context.set_default_timeout(PATIENCE_MS)
    expect.set_options(timeout=PATIENCE_MS)
    requests, errors = [], []
    context.on("request", lambda request: requests.append(request.url))
    context.on("weberror", lambda error: errors.append(error.error.message))
    yield lambda address: Tab(context.new_page(), address)
    assert errors == []
    assert [
        url for url in requests if not url.startswith(("data:", "blob:", "file:", "http://127.0.0.1:"))
    ] == []
