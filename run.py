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
SCRIPTS = "Scripts" if os.name == "nt" else "bin"
LOCKED = ["--frozen", "--project", str(ROOT)]


def find_uv() -> str:
    """The machine's own uv, or else one installed inside the checkout."""
    home = ROOT / ".uv"
    scripts = home / SCRIPTS
    if found := shutil.which("uv") or shutil.which("uv", path=scripts):
        return found
    venv.create(home, with_pip=True)
    subprocess.run([scripts / "python", "-m", "pip", "install", "--quiet", "uv"], check=True)
    return str(scripts / "uv")


def install_backlot(*, with_demo: bool) -> str:
    """Install only what a host or the demo needs, and return the path of the `backlot` command."""
    extras = ["--extra", "demo"] if with_demo else []
    if status := subprocess.call([find_uv(), "sync", *LOCKED, "--inexact", "--no-dev", *extras]):
        sys.exit(status)
    return str(ROOT / os.environ.get("UV_PROJECT_ENVIRONMENT", ".venv") / SCRIPTS / "backlot")


if __name__ == "__main__":
    arguments = sys.argv[1:]
    if arguments[:1] == ["backlot"]:
        # Not through `uv run`, which would stay in memory, between the bot and its signals.
        command = [install_backlot(with_demo=arguments[1:2] == ["demo"]), *arguments[1:]]
    else:
        command = [find_uv(), "run", *LOCKED, *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)
