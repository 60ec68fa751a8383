"""The linter notices a front end that goes around the use cases, and no package fills up with loose modules."""

import ast
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[1]
PACKAGES = ("worker", "providers", "storage", "domain")
MOST_LOOSE_MODULES = 8
MISDEEDS = {
    "worker/commands/status.py": "from stridewatch.storage.store import Store",
    "worker/web/pages.py": "def peek(runtime):\n    return runtime.database.check()",
    "domain/health/level.py": "from stridewatch.domain.memory.memo import Memo",
}


def test_the_linter_fails_for_each_misdeed(tmp_path):
    for package in PACKAGES:
        shutil.copytree(
            CHECKOUT / package, tmp_path / "stridewatch" / package, ignore=shutil.ignore_patterns("__pycache__")
        )
    for name, line in MISDEEDS.items():
        with (tmp_path / "stridewatch" / name).open("a", encoding="utf-8") as file:
            file.write(f"\n{line}\n")
    linter = [Path(sys.executable).with_name("lint-imports"), "--no-cache"]
    environment = os.environ | {"PYTHONPATH": str(tmp_path), "COLUMNS": "200"}
    result = subprocess.run(linter, cwd=CHECKOUT, env=environment, capture_output=True, text=True, check=False)
    broken = {line.partition(" BROKEN")[0] for line in result.stdout.splitlines() if " BROKEN" in line}
    assert result.returncode == 1
    assert broken == {
        "Front ends and views go through use cases",
        "Front ends and views touch no store",
        "Layers of the domain",
        "No two parts import each other",
    }


@pytest.mark.parametrize("package", ["worker", "domain"])
def test_few_modules_stand_outside_a_folder(package):
    assert len(list((CHECKOUT / package).glob("[!_]*.py"))) <= MOST_LOOSE_MODULES


def test_every_folder_says_what_it_is_for():
    inits = [path for package in PACKAGES for path in (CHECKOUT / package).rglob("__init__.py")]
    assert inits
    assert [path for path in inits if not ast.get_docstring(ast.parse(path.read_text(encoding="utf-8")))] == []
