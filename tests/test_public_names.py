"""The Python that docs/architecture.md promises."""

import re
from importlib import import_module
from pathlib import Path

PAGE = (Path(__file__).parents[1] / "docs/architecture.md").read_text(encoding="utf-8")


def test_each_public_name_exists():
    rows = re.findall(r"^\| `(stridewatch\.[\w.]+)` \| (.*?) \|", PAGE, re.MULTILINE)
    names = [(module, name) for module, listed in rows for name in re.findall(r"`(\w+)", listed)]
    assert len(names) >= 8
    assert [(module, name) for module, name in names if not hasattr(import_module(module), name)] == []


def test_the_example_runs(world, cli, capsys):
    world.plan_a_jump()
    exec(re.search(r"```python\n(from stridewatch.*?)```", PAGE, re.DOTALL)[1], {})
    assert capsys.readouterr().out.startswith("ok")
    assert world.notes() == []
