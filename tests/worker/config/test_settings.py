import pytest

from stridewatch.domain.errors import InputError
from stridewatch.worker.load_settings import load_settings

CONFIG = 'write_notes = true\n# café\n[athlete]\nunits = "mi"\nlevel = "advanced"\n[intervals]\nathlete_id = 123\n'


def save(world, content):
    world.home.mkdir(exist_ok=True)
    (world.home / "config.toml").write_bytes(content if isinstance(content, bytes) else content.encode())


def test_the_environment_wins_setting_by_setting(world, offline):
    save(world, CONFIG)
    offline.set(athlete={"units": "KM", "timezone": "europe/lisbon", "run_sports": "run, Hike"}, write_notes="")
    settings = load_settings()
    assert (settings.athlete.units, settings.athlete.level, settings.write_notes) == ("km", "advanced", True)
    assert (settings.athlete.timezone, settings.athlete.run_sports) == ("Europe/Lisbon", {"Run", "Hike"})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_the_config_reads_the_same_however_it_was_saved(world, encoding):
    save(world, CONFIG)
    clean = load_settings()
    save(world, CONFIG.replace("\n", "\r\n").replace("[athlete]", "[Athlete]").encode(encoding))
    assert load_settings() == clean


@pytest.mark.parametrize(
    ("config", "cure"),
    [
        ("[athlete]\ntimezone = 'Lisbon'", "Europe/Lisbon"),
        ("[athlete]\ntimezone = '../../etc'", "time zone name"),
        ("[athlete]\nunits = 'yards'", "'km' or 'mi'"),
        ("[athlete]\nunit = 'mi'", "Did you mean units"),
        ("[intervals]\nwrite_notes = true", "above the first"),
        ("write_notes = 'perhaps'", "true or false"),
        ("[serve]\nevery_s = 0", "greater than 0"),
        ("[intervals]\napi_key = “SECRET”", "line 2"),
        ("[intervals]\napi_key = 'SECRET key'", "copy it again"),
        ("[strava]\nbase_url = 'SECRET'\n[serve]\ndebounce_s = -1", "STRIDEWATCH_SERVE__DEBOUNCE_S"),
        ("athlete = 'SECRET'", "group of settings"),
    ],
)
def test_a_bad_setting_is_named_with_its_cure_and_never_quoted(world, config, cure):
    save(world, config)
    with pytest.raises(InputError, match=cure) as refusal:
        load_settings()
    assert "SECRET" not in str(refusal.value)


@pytest.mark.parametrize(
    "settings",
    [
        {"intervals": {"api_key": None}},
        {"intervals": {"api_key": "SECRET"}},
        {"intervals": {"athlete_id": "i5"}},
        {"intervals": {"base_url": "ftp://127.0.0.1"}},
        {"strava": {"refresh_token": "SECRET"}},
        {"database_url": "mysql://me:SECRET@127.0.0.1/x"},
        {"home": "/dev/null/home"},
    ],
)
def test_bad_settings_and_credentials_exit_2_with_one_line(cli, settings):
    cli.set(**settings)
    result = cli("sync", "--json")
    assert (result.code, result.out, len(result.err.splitlines())) == (2, "", 1)
    assert "SECRET" not in result.err


def test_a_misspelt_variable_gets_a_warning(cli):
    cli.set(write_note="true")
    assert "Did you mean STRIDEWATCH_WRITE_NOTES?" in cli("sync").err
