"""A Python program that was written against a release still works."""

from datetime import date
from importlib import import_module
from inspect import signature
from pathlib import Path

import pytest

from stridewatch.domain.errors import InputError
from stridewatch.providers.errors import NeedsLogin, ProviderError
from stridewatch.worker.cycle import Status, run_cycle
from stridewatch.worker.load_settings import load_settings
from stridewatch.worker.runtime import Runtime
from stridewatch.worker.views.documents import cycle_document
from tests.releases.install import read_json
from tests.releases.public_names import example_in, names_in
from tests.releases.stories import DAY, at_seven

TODAYS_PAGE = (Path(__file__).parents[2] / "docs/architecture.md").read_text(encoding="utf-8")


def check_names(names):
    for row in names:
        found = getattr(import_module(row["module"]), row["name"])
        if row["arguments"]:
            positional = [name for name in row["arguments"] if not name.endswith("=")]
            keywords = {name.removesuffix("="): None for name in row["arguments"] if name.endswith("=")}
            signature(found).bind(*positional, **keywords)


def check_example(example, account, capsys):
    exec(example, {})
    assert capsys.readouterr().out.startswith("ok [")
    assert account.notes == []


@pytest.fixture
def account(install):
    """An athlete with a key and the permission to write, and a run before the real today."""
    account = install.sandbox.add_account()
    account.upload(at_seven(date.today() - 8 * DAY), 10)
    install.set("intervals.api_key", account.api_key)
    install.set("write_notes", True)
    return account


def test_each_name_is_at_its_address_and_takes_its_arguments(release):
    check_names(read_json(release / "names.json"))


def test_the_example_of_the_release_runs(release, account, capsys):
    check_example((release / "example.txt").read_text(encoding="utf-8"), account, capsys)


def test_todays_docs_list_only_names_that_exist():
    names = names_in(TODAYS_PAGE)
    assert len(names) >= 8
    check_names(names)


def test_todays_example_runs(account, capsys):
    check_example(example_in(TODAYS_PAGE), account, capsys)


def test_a_cycle_has_its_status_its_problems_and_its_document(install, account):
    with Runtime(settings=load_settings()) as runtime:
        good = run_cycle(runtime=runtime)
    install.set("files.watch", "absent")
    with Runtime(load_settings()) as runtime:
        incomplete = run_cycle(runtime, dry_run=True, athlete_id=account.id)

    assert [Status.OK, Status.INCOMPLETE, Status.BUSY] == ["ok", "incomplete", "busy"]
    assert good.status is Status.OK
    assert good.problems == ()
    assert account.notes
    assert incomplete.status is Status.INCOMPLETE
    assert "absent" in incomplete.problems[0]
    assert isinstance(cycle_document(good)["today"], date)


def test_a_refused_key_needs_a_login(install, account):
    install.set("intervals.api_key", "wrong")
    with pytest.raises(NeedsLogin) as refusal, Runtime(load_settings()) as runtime:
        run_cycle(runtime)
    assert isinstance(refusal.value, ProviderError)


def test_a_bad_setting_is_an_input_error(install):
    install.set("athlete.units", "furlongs")
    with pytest.raises(InputError):
        load_settings()


@pytest.mark.parametrize("fault", ["damaged", "a folder", "from a later release"])
def test_a_store_that_cannot_be_opened_is_an_input_error(upgraded, fault):
    if fault == "damaged":
        upgraded.store.write_text("This is not a database. " * 100)
    elif fault == "a folder":
        upgraded.lose_the_store()
        upgraded.store.mkdir()
    else:
        upgraded.query("UPDATE alembic_version SET version_num = 'later'")
    with pytest.raises(InputError), Runtime(load_settings()) as runtime:
        run_cycle(runtime)
