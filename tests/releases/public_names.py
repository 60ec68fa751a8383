"""Reads the public Python names, and their example, out of a version of docs/architecture.md."""

import re

# As in "| `stridewatch.worker.cli` | `main(arguments)` | any command |".
ROW = re.compile(r"^\| `(stridewatch\.[\w.]+)` \| (.*?) \|", re.MULTILINE)
# As in "`run_cycle(runtime, dry_run=)`", or "`Status`".
NAME = re.compile(r"`(\w+)(?:\((.*?)\))?`")


def names_in(page):
    """An argument that ends in = is given by keyword."""
    names = []
    for module, listed in ROW.findall(page):
        for name, arguments in NAME.findall(listed):
            names.append({"module": module, "name": name, "arguments": re.findall(r"\w+=?", arguments)})
    return names


def example_in(page):
    return re.search(r"```python\n(from stridewatch.*?)```", page, re.DOTALL)[1]
