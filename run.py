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


if __name__ == "__main__":
    command = [find_uv(), "run", "--frozen", "--project", str(ROOT), *sys.argv[1:]]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)
