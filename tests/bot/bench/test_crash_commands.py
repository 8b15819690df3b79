"""`bench crash` strikes backup, restore and erase at their writes, and its audits can fail."""

import json
import shutil
import sys

import pytest

from bot.cli import main
from tests.bot.db_files import sql

if sys.platform != "linux":
    pytest.skip("the crash benchmark needs Linux", allow_module_level=True)

from bot.bench.crash.commands.audits import Verdict
from bot.bench.crash.commands.installation import BACKUP, DATABASE, LEAVER_ID
from bot.bench.crash.commands.run import COMMANDS, Trials
from bot.bench.crash.commands.tracing import Fault


@pytest.fixture(scope="module")
def trials(tmp_path_factory):
    return {
        command.name: Trials(main, command, tmp_path_factory.mktemp(command.name), "tests")
        for command in COMMANDS
    }


def test_a_short_run_loses_nothing_and_brings_nobody_back(capsys):
    main(["bench", "crash", "--no-play", "--kills", "3", "--json"])
    struck = {f"{command.name}_{fault}": 3 for command in COMMANDS for fault in Fault}
    faults = {"commands_lost": 0, "erased_back": 0, "tracebacks": 0}
    assert json.loads(capsys.readouterr().out) == struck | faults


def test_a_restore_that_is_killed_while_it_swaps_leaves_a_whole_database(trials):
    restore = trials["restore"]
    calls = [write.call for write in restore.run().writes]
    link = next(step for step, call in enumerate(calls) if call.startswith("link"))
    for step in range(link, link + 5):
        outcome = restore.run(Fault.KILL, step)
        assert outcome.status == -9
        assert restore.audit(outcome) == Verdict()


def test_an_erasure_that_fills_the_disk_halfway_says_so_and_is_finished_at_the_next_start(trials):
    erase = trials["erase"]
    commits = [step for step, write in enumerate(erase.run().writes) if write.file.endswith("-wal")]
    outcome = erase.run(Fault.FULL_DISK, commits[len(commits) // 2])
    assert "the erasure is recorded" in outcome.said
    ((seats,),) = sql(
        erase.folder / DATABASE, "SELECT count(*) FROM seats WHERE user_id = ?", LEAVER_ID
    )
    assert 0 < seats < 6
    assert erase.audit(outcome) == Verdict()


def delete(pattern):
    def damage(folder):
        for path in folder.rglob(pattern):
            path.unlink()

    return damage


def forget_the_erasure(folder):
    delete("*.erasures")(folder)
    sql(folder / DATABASE, "DELETE FROM erasures")


@pytest.mark.parametrize(
    ("command", "damage", "found"),
    [
        ("backup", delete(BACKUP), "lost"),
        ("backup", lambda folder: sql(folder / BACKUP, "DELETE FROM log WHERE number = 3"), "lost"),
        ("restore", delete(DATABASE), "lost"),
        ("restore", delete("*.replaced-*"), "lost"),
        ("restore", lambda folder: shutil.copy(folder / BACKUP, folder / DATABASE), "erased_back"),
        ("erase", forget_the_erasure, "erased_back"),
        (
            "erase",
            lambda folder: sql(folder / DATABASE, "DELETE FROM log WHERE number = 3"),
            "lost",
        ),
    ],
)
def test_the_audit_finds_each_broken_promise(trials, command, damage, found):
    outcome = trials[command].run()
    damage(trials[command].folder)
    assert getattr(trials[command].audit(outcome), found)
