"""`deploy/constraints.txt`, through which pip and pipx install the versions in `uv.lock`."""

import re
import tomllib
from itertools import chain
from pathlib import Path

ROOT = Path(__file__).parent.parent


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def locked_for_hosts():
    """The names and versions of all that Backlot and its extras need, on any platform."""
    packages = tomllib.loads(read("uv.lock"))["package"]
    backlot = next(package for package in packages if package["name"] == "backlot")
    needed = list(chain(backlot["dependencies"], *backlot["optional-dependencies"].values()))
    locked = set()
    while needed:
        name = needed.pop()["name"]
        for package in packages:
            if package["name"] == name and (name, package["version"]) not in locked:
                locked.add((name, package["version"]))
                needed += package.get("dependencies", [])
    return locked


def test_the_constraints_are_the_locked_versions():
    pinned = set(re.findall(r"^([\w-]+)==(\S+)", read("deploy/constraints.txt"), re.MULTILINE))
    assert pinned == locked_for_hosts(), "run the command at the top of deploy/constraints.txt"


def test_every_install_in_the_manual_is_constrained():
    pages = [read(page) for page in ("README.md", *(ROOT / "docs").glob("*.md"))]
    installs = re.findall(r"(?:pipx?|uv tool) install.*", "\n".join(pages))
    assert installs
    assert [install for install in installs if "deploy/constraints.txt" not in install] == []
