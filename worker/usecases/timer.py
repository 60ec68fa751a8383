"""The user's timer: systemd on Linux, launchd on a Mac."""

import os
import plistlib
import shutil
import subprocess
import sys
from pathlib import Path

from stridewatch.domain.errors import InputError
from stridewatch.providers.files.disk import write_atomically
from stridewatch.worker.config.file import home_folder

LABEL = "org.stridewatch.sync"
EVERY_S = 900
SERVICE = """[Unit]
Description=One stridewatch cycle

[Service]
Type=oneshot
Environment={home}
ExecStart={program} sync --if-due
StandardOutput=null
UMask=0077
NoNewPrivileges=true
"""
TIMER = """[Unit]
Description=A stridewatch cycle every 15 minutes

[Timer]
OnCalendar=*:0/15
RandomizedDelaySec=120
Persistent=true

[Install]
WantedBy=timers.target
"""


def install_timer() -> None:
    program = str(Path(sys.executable).with_name("stridewatch"))
    if sys.platform == "darwin":
        _install_agent(program, home_folder())
    else:
        _install_units(program, home_folder())


def remove_timer() -> None:
    if sys.platform == "darwin":
        _boot_the_agent_out()
    else:
        _, timer = _units()
        _run("systemctl", "--user", "disable", "--now", timer.name, must_work=False)
    for path in (_agent(), *_units()):
        path.unlink(missing_ok=True)


def _install_agent(program: str, home: Path) -> None:
    agent = {
        "Label": LABEL,
        "ProgramArguments": [program, "sync", "--if-due"],
        "StartInterval": EVERY_S,
        "RunAtLoad": True,
        "EnvironmentVariables": {"STRIDEWATCH_HOME": str(home)},
    }
    write_atomically(_agent(), plistlib.dumps(agent))
    _boot_the_agent_out()
    _run("launchctl", "bootstrap", _login_domain(), str(_agent()))


def _boot_the_agent_out() -> None:
    _run("launchctl", "bootout", f"{_login_domain()}/{LABEL}", must_work=False)


def _login_domain() -> str:
    return f"gui/{os.getuid()}"


def _install_units(program: str, home: Path) -> None:
    service, timer = _units()
    service_text = SERVICE.format(home=_quoted(f"STRIDEWATCH_HOME={home}"), program=_quoted(program))
    write_atomically(service, service_text.encode())
    write_atomically(timer, TIMER.encode())
    try:
        _run("systemctl", "--user", "daemon-reload")
        _run("systemctl", "--user", "enable", "--now", timer.name)
    except InputError:
        remove_timer()
        raise


def _agent() -> Path:
    return Path.home() / f"Library/LaunchAgents/{LABEL}.plist"


def _units() -> tuple[Path, Path]:
    folder = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config") / "systemd/user"
    return folder / "stridewatch-sync.service", folder / "stridewatch-sync.timer"


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%").replace("\n", "\\n") + '"'


def _run(*words: str, must_work: bool = True) -> None:
    has_worked = shutil.which(words[0]) and subprocess.run(words, capture_output=True, check=False).returncode == 0
    if must_work and not has_worked:
        raise InputError(
            f"`{' '.join(words)}` failed here. Use this crontab line instead: */15 * * * * stridewatch sync --if-due >/dev/null"
        )
