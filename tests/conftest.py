import gc
import logging
import os
import shutil

import pytest
from hypothesis import HealthCheck, Phase, settings
from playwright.sync_api import sync_playwright

from stridewatch.providers.sandbox import NOWHERE
from stridewatch.providers.sandbox.server import serving
from stridewatch.worker.cli import collect_seldom
from tests.postgres import throwaway_postgres
from tests.programs import missing
from tests.terminal import Terminal
from tests.world import World

# Shrinking a failure can take minutes; `--hypothesis-profile=default` switches it on.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=HealthCheck,
    phases=[Phase.explicit, Phase.generate],
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """The tests collect garbage as seldom as the installed command does, which spares a tenth of their time."""
    gc.freeze()
    collect_seldom()


@pytest.fixture(autouse=True)
def nothing_of_the_users(monkeypatch, tmp_path):
    """No test sees real settings, and every address is loopback."""
    for name in list(os.environ):
        if name.upper().startswith("STRIDEWATCH_"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("STRIDEWATCH_HOME", str(tmp_path / "home"))
    for name in ("INTERVALS__BASE_URL", "STRAVA__BASE_URL", "STRAVA__OAUTH_URL", "WEATHER__BASE_URL"):
        monkeypatch.setenv(f"STRIDEWATCH_{name}", NOWHERE)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        missing("Chromium")
    with sync_playwright() as playwright:
        yield (started := playwright.chromium.launch(executable_path=program))
        started.close()


@pytest.fixture
def world(tmp_path):
    with World(tmp_path / "home") as world:
        yield world


@pytest.fixture
def offline(capsys, monkeypatch):
    """The command line, with no account."""
    yield Terminal(capsys, monkeypatch)
    # A command logs to this test's captured stream, which is about to close.
    logging.root.handlers = [one for one in logging.root.handlers if type(one) is not logging.StreamHandler]


@pytest.fixture
def cli(world, offline):
    """The command line, with the world's sandbox served over loopback."""
    with serving(world.sandbox) as url:
        offline.connect(world, url)
        yield offline


@pytest.fixture(scope="session")
def postgres():
    with throwaway_postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def store_url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/store.db"
    return request.getfixturevalue("postgres").new_database()
