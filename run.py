"""Run a command in the project's locked environment, setting that up first if need be.

For example `python3 run.py backlot demo` or `python3 run.py pytest`.
"""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent


def find_uv() -> str:
    """The machine's own uv, or else one installed inside the checkout."""
    home = ROOT / ".uv"
    scripts = home / ("Scripts" if os.name == "nt" else "bin")
    if found := shutil.which("uv") or shutil.which("uv", path=scripts):
        return found
    venv.create(home, with_pip=True)
    subprocess.run([scripts / "python", "-m", "pip", "install", "--quiet", "uv"], check=True)
    return str(scripts / "uv")


def packages_for(command: list[str]) -> list[str]:
    """uv's options, so that a host installs only what serving needs."""
    if command[:1] != ["backlot"]:
        return []
    return ["--no-dev", *(["--extra", "demo"] if command[1:2] == ["demo"] else [])]


if __name__ == "__main__":
    options = ["--frozen", "--project", str(ROOT), *packages_for(sys.argv[1:])]
    command = [find_uv(), "run", *options, *sys.argv[1:]]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)
