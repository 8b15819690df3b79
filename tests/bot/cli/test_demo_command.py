"""`backlot demo` as a process in the background."""

import subprocess
import sys
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM")

RUN_PY = Path(__file__).parents[3] / "run.py"
# A thread that never ends stands for a computer player's long search.
BUSY_DEMO = """
import sys, threading
from bot.cli import main
threading.Thread(target=threading.Event().wait).start()
sys.exit(main(["demo"]))
"""


@contextmanager
def started(*arguments):
    """Yields the demo's process and its page's address."""
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE, text=True) as demo:
        try:
            yield demo, demo.stdout.readline().split()[-1]
        finally:
            demo.kill()


def test_the_demo_serves_a_page_on_loopback():
    with started("-m", "bot", "demo") as (_, url):
        assert url.startswith("http://127.0.0.1:")
        with urllib.request.urlopen(url, timeout=30) as page:
            assert b"<html" in page.read()


def test_sigterm_ends_a_busy_demo_and_leaves_no_files(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with started("-c", BUSY_DEMO) as (demo, _):
        assert list(tmp_path.rglob("demo.db"))
        demo.terminate()
        assert demo.wait(30) == 0
    assert not list(tmp_path.iterdir())


def test_sigterm_ends_a_demo_that_run_py_started(tmp_path, monkeypatch):
    (uv := tmp_path / "uv").write_text(
        "#!/bin/sh\n"
    )  # the environment is ready, so it does nothing
    uv.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    monkeypatch.setenv("UV_PROJECT_ENVIRONMENT", sys.prefix)
    with started(RUN_PY, "backlot", "demo") as (demo, url):
        demo.terminate()
        assert demo.wait(30) == 0
        with pytest.raises(OSError, match="refused"):
            urllib.request.urlopen(url, timeout=30)
