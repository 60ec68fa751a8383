"""The program as it is installed, outside the checkout."""

import json
import shutil
import site
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[1]
PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check", "--quiet"]


def run(*words, **options):
    return subprocess.run(words, check=True, capture_output=True, text=True, **options).stdout


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_an_installed_copy_runs_the_demo_and_has_its_templates(tmp_path, route):
    source, target = tmp_path / "source", tmp_path / "installed"
    shutil.copytree(CHECKOUT, source, ignore=shutil.ignore_patterns(".*", "*.egg-info", "__pycache__"))
    if route == "git":
        if not shutil.which("git"):
            pytest.skip("git is not installed")
        git = ["git", "-C", source, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
        for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]):
            run(*git, *words)
        package = f"git+{source.as_uri()}"
    else:
        run(*PIP, "wheel", "--no-deps", "--no-build-isolation", "-w", tmp_path, source)
        [package] = tmp_path.glob("*.whl")
    run(*PIP, "install", "--no-deps", "--no-build-isolation", "--target", target, package)
    shutil.rmtree(source)

    # With -S the editable install is out of sight, and only its libraries are borrowed.
    environment = {"PYTHONPATH": ":".join([str(target), *site.getsitepackages()])}
    printed = run(sys.executable, "-S", target / "bin/stridewatch", "demo", "--json", env=environment, cwd=tmp_path)
    assert json.loads(printed)["status"] == "ok"
    templates = {path.name for path in (CHECKOUT / "worker/views/templates").iterdir()}
    assert {path.name for path in (target / "stridewatch/worker/views/templates").iterdir()} == templates
