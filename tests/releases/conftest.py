"""Each test here runs once for every recorded release."""

from pathlib import Path

import pytest

from tests.releases.install import new_install

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/commands.json"))
assert RELEASES, "no release is recorded, so these tests would pass without checking anything"


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    """The folder of a release's recording."""
    return request.param


@pytest.fixture
def install(tmp_path):
    with new_install(tmp_path / "home") as install:
        yield install


@pytest.fixture
def upgraded(install, release):
    """The install with an account, just as the release left it."""
    install.restore(release / "account")
    return install
