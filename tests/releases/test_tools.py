import json

import pytest

from tests.releases.conftest import RELEASES
from tests.releases.tools import all_tools

RECORDED = [path for folder in RELEASES for path in folder.glob("tools.json")]


@pytest.mark.parametrize("path", RECORDED, ids=lambda path: path.parent.name)
def test_each_tool_takes_and_gives_all_that_it_did_and_requires_no_more(install, path):
    today = all_tools()
    for name, released in json.loads(path.read_text(encoding="utf-8")).items():
        assert set(released["takes"]) <= set(today[name]["takes"])
        assert set(released["gives"]) <= set(today[name]["gives"])
        assert set(today[name]["requires"]) <= set(released["requires"])
