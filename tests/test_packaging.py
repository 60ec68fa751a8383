"""The program as it is installed, outside the checkout."""

import asyncio
import json
import re
import shutil
import site
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from mcp import Client, StdioServerParameters

CHECKOUT = Path(__file__).parents[1]
PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check", "--quiet"]


def run(*words, **options):
    return subprocess.run(words, check=True, capture_output=True, text=True, **options).stdout


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_an_installed_copy_runs_the_demo_the_pages_and_the_tools(tmp_path, route):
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

    program = [sys.executable, "-S", str(target / "bin/stridewatch")]
    with subprocess.Popen(
        [*program, "demo", "--pages"], env=environment, cwd=tmp_path, stdout=subprocess.PIPE, text=True
    ) as demo:
        try:
            home = next(line for line in demo.stdout if line.startswith("http")).strip()
            with httpx.Client(follow_redirects=True) as browser:
                today = browser.get(home)
                others = ["plan", "progress", "race", "memory", *re.findall(r'"(/app/assets/[^"]+)"', today.text)]
                assert {today.status_code, *(browser.get(today.url.join(name)).status_code for name in others)} == {200}
        finally:
            demo.terminate()
    assert demo.returncode == 0

    async def tools():
        variables = environment | {"STRIDEWATCH_HOME": str(tmp_path / "home")}
        async with Client(
            StdioServerParameters(command=program[0], args=[*program[1:], "mcp"], env=variables)
        ) as client:
            return {tool.name for tool in (await client.list_tools()).tools}

    assert "briefing" in asyncio.run(tools())
