"""Finds the commands, and what each one takes, in the output of --help."""

import re

from tests.releases.install import run, succeed

# As in "  --sudden / --gradual    How it began.", with any deeper lines that continue it.
ENTRY = re.compile(r"^  (?P<term>\S+(?: \S+)*)(?P<text>.*(?:\n   +.*)*)", re.MULTILINE)
# As in "<km|mi>", or in the "(none | some | strong)" of a programme's question.
CHOICES = re.compile(r"[<(\[{]([\w-]+(?: ?\| ?[\w-]+)+)[>)\]}]")
FLAG = re.compile(r"(?<!\S)--?[a-z][\w-]*")


def all_commands(words=()):
    """Describes a command and all those below it, by their words."""
    page = succeed(*words, "--help").out
    described = describe(page)
    for flag, facts in described["flags"].items():
        # The page does not always show it, but a switch refuses a value.
        facts["takes_a_value"] = run(*words, f"{flag}=x", "--help").code == 0
    commands = {" ".join(words): described}
    for name, _ in _entries(page, "Commands"):
        commands |= all_commands((*words, name))
    return commands


def describe(page):
    arguments = []
    for term, text in _entries(page, "Arguments"):
        arguments.append(_facts(term, text) | {"repeats": "..." in term})
    flags = {}
    for term, text in _entries(page, "Options"):
        for flag in FLAG.findall(term):
            flags[flag] = _facts(term, text)
    del flags["--help"]
    return {"arguments": arguments, "flags": flags}


def _entries(page, heading):
    section = page.partition(f"\n{heading}:\n")[2].partition("\n\n")[0]
    # A line may be broken after a hyphen, within a word.
    section = re.sub(r"(?<=\w-)\n   +", "", section)
    return [(entry["term"], " ".join(entry["text"].split())) for entry in ENTRY.finditer(section)]


def _facts(term, text):
    listed = CHOICES.search(f"{term} {text}")
    choices = listed[1].replace(" ", "").split("|") if listed else []
    return {"required": "required]" in text, "choices": choices}
