"""A `.env` as people really save it works, or `doctor` names the cause."""

import os
import sys
from pathlib import Path

import pytest

from bot.hosting.setting_checks import mistakes, refuse_misread
from bot.settings import Settings
from tests.bot.db_files import first_format

TOKEN = "MTIz.the-secret.token"
pytestmark = pytest.mark.usefixtures("backlot")


def save(*lines, name=".env", encoding="utf-8"):
    Path(name).write_text("\n".join([*lines, ""]), encoding, newline="\r\n")


@pytest.mark.parametrize(
    ("line", "named"),
    [
        (r'BACKLOT_DB="C:\bots\new\backlot.db"', "BACKLOT_DB holds a control character"),
        (r'BACKLOT_BACKUPS="D:\backups"', "BACKLOT_BACKUPS holds a control character"),
        ('BACKLOT_BACKUPS="D:\\Copies\\"', "line 3 is ignored, as a backslash hides its closing"),
        (r'BACKLOT_BACKUPS="\\Nas\Copies"', r"the \\ of BACKLOT_BACKUPS is read as \,"),
        ("BACKLOT_KEEP_BACKUP=3", "line 3: 'BACKLOT_KEEP_BACKUP' is not a setting. Did you mean"),
        ("backlot_database=games.db", "not a setting"),
        ("BACKLOG_DB=games.db", "Did you mean BACKLOT_DB?"),
        ("\u200bBACKLOT_DB=games.db", r"'\u200bBACKLOT_DB' is not a setting"),
        ('$env:BACKLOT_DB = "games.db"', "Did you mean BACKLOT_DB?"),
        ("set BACKLOT_DB=games.db", "line 3 is ignored"),
        ("BACKLOT_DB: games.db", "line 3 is ignored"),
        (TOKEN, "line 3 is ignored"),
        ("BACKLOT_DB=“games.db”", "BACKLOT_DB begins with a quotation mark"),
        (r"BACKLOT_DB=%APPDATA%\games.db", "%APPDATA%, which is not expanded"),
        ("BACKLOT_DB=$HOME/games.db", "$HOME, which is not expanded"),
        ("BACKLOT_CONTACT=Zoe in #help", "BACKLOT_CONTACT ends at its #"),
        (r"BACKLOT_DB=C:\Bot #2\games.db", "BACKLOT_DB ends at its #"),
        ("BACKLOT_PRIVACY_URL=example.org/privacy", "BACKLOT_PRIVACY_URL"),
    ],
)
def test_the_doctor_names_the_cause_and_makes_no_stray_database(backlot, line, named):
    save(f"DISCORD_TOKEN={TOKEN}", "", line)
    said = backlot("doctor", fails=True)
    assert named in said
    assert "secret" not in said.lower()
    assert list(Path().iterdir()) == [Path(".env")]


@pytest.mark.parametrize("value", [r"C:\bots\new.db", r"'C:\bots\new.db'", r'"C:\\bots\\new.db"'])
def test_a_windows_path_is_read_as_it_was_typed(value):
    save("# Mine", f"BACKLOT_DB = {value} # the games", encoding="utf-8-sig")
    assert (str((settings := Settings()).backlot_db), mistakes(settings)) == (r"C:\bots\new.db", [])


@pytest.mark.parametrize("value", ["'Zoe in #help'", '"Zoe in #help" #me', "Zoe#help # me"])
def test_a_contact_can_name_a_channel(value):
    save(f"BACKLOT_CONTACT={value}", "BACKLOT_DB=games.db #mine")
    assert ((settings := Settings()).backlot_contact[-5:], mistakes(settings)) == ("#help", [])


def test_other_programs_settings_and_leftovers_are_no_mistake(monkeypatch):
    save("old", name=".env.txt")
    os.utime(".env.txt", (0, 0))
    Path("env").mkdir()
    monkeypatch.setenv("BACKLOT_SERVICE_PORT", "80")
    save(
        *(f"export DISCORD_TOKEN={TOKEN}", "DISCORD_TOKEN_OLD=x", "TZ=UTC", "BACKLOT_CONTACT="),
        *("BACKLOT_HOME=/srv", "BACKLOT_DB=${BACKLOT_HOME}/games.db"),
    )
    assert mistakes(Settings()) == []


@pytest.mark.parametrize("name", [".env.txt", "env", "env.txt", ".env.TXT"])
@pytest.mark.parametrize("command", ["doctor", "run"])
def test_a_misnamed_file_gets_a_hint(backlot, name, command):
    save(f"DISCORD_TOKEN={TOKEN}", name=name)
    assert f"{name} is not read: rename it to .env" in backlot(command, fails=True)


def test_a_line_added_by_powershell_is_noticed(backlot):
    Path(".env").write_bytes(b"TZ=UTC\n" + "BACKLOT_DB=games.db\r\n".encode("utf-16-le"))
    assert "save it as UTF-8" in backlot("doctor", fails=True)


def test_a_misspelling_is_found_where_compose_puts_it(backlot, monkeypatch):
    monkeypatch.setenv("BACKLOT_KEEP_BACKUP", "3")
    assert "Did you mean BACKLOT_KEEP_BACKUPS?" in backlot("doctor", fails=True)


@pytest.mark.parametrize("command", ["run", "afresh", "erase 123456789012345678", "restore old.db"])
def test_a_command_that_changes_data_refuses_a_misspelt_setting(backlot, command):
    save("BACKLOT_KEEP_BACKUP=90")
    assert "Did you mean BACKLOT_KEEP_BACKUPS?" in backlot(command, fails=True)
    assert list(Path().iterdir()) == [Path(".env")]


@pytest.mark.parametrize("place", ["file", "environment"])
@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("BACKLOT_KEEP_BACKUP", "BACKLOT_KEEP_BACKUPS"),
        ("BACKLOT_KEEP_REMOVED", "BACKLOT_KEEP_REMOVED_DAYS"),
        ("BACKLOT_WEBHOOK", "BACKLOT_ALERT_WEBHOOK"),
        ("backlot_database", "BACKLOT_DB"),
        ("BAKLOT_KEEP_COPIES_DAYS", "BACKLOT_KEEP_COPIES_DAYS"),
    ],
)
def test_the_nearest_setting_is_named(backlot, monkeypatch, place, typed, meant):
    if place == "file":
        save(f"{typed}=90")
    else:
        monkeypatch.setenv(typed, "90")
    assert f"Did you mean {meant}?" in backlot("run", fails=True)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["BACKLOT_KEEP_BACKUPS=3", "BACKLOT_KEEP_BACKUP=90"], "is not a setting"),
        (["set BACKLOT_KEEP_BACKUPS=90"], "line 1 is ignored"),
        (["BACKLOT_KEEP_BACKUPS=lots"], "BACKLOT_KEEP_BACKUPS: Input should be a valid integer"),
        (["BACKLOT_KEEP_GAMES_DAYS=1.000"], "with no point or comma"),
        (["BACKLOT_KEEP_BACKUPS=${HOW_MANY}"], "uses ${HOW_MANY}, which is not set"),
        (['BACKLOT_CONTACT="Zoe', "BACKLOT_KEEP_BACKUPS=90", 'TZ=UTC"'], "quote is not closed"),
        (["BACKLOT_BACKUPS=$HOME/copies"], "is not expanded"),
    ],
)
def test_the_bot_does_not_start_with_a_setting_lost(backlot, lines, cause):
    save(*lines)
    assert cause in backlot("run", fails=True)


def test_settings_in_a_misnamed_file_are_not_passed_over(backlot):
    save("TZ=UTC")
    os.utime(".env", (0, 0))
    save("BACKLOT_KEEP_BACKUPS=90", name=".env.txt")
    assert ".env.txt is not read" in backlot("afresh", fails=True)


@pytest.mark.parametrize(
    "name",
    [
        *("BACKLOT_TEST_BROWSER", "BACKLOT_HOME", "BACKLOT_SERVICE_HOST", "BACKLOT_PORT_80_TCP"),
        *("BACKEND_LOG_LEVEL", "SLACK_ALERT_WEBHOOK", "BACKUP_HEARTBEAT_URL", "BACKLOG_API_KEY"),
    ],
)
def test_a_variable_that_is_not_meant_as_a_setting_passes(monkeypatch, name):
    monkeypatch.setenv(name, "1")
    assert mistakes(Settings()) == []


def test_a_mistake_that_loses_no_data_does_not_stop_the_bot():
    Path("$HOME").mkdir()
    save("a stray line", "BACKLOT_CONTACT=Zoe in #help", "BACKLOT_BACKUPS=$HOME")
    refuse_misread(Settings())
    assert len(mistakes(Settings())) == 3


WEBHOOK = "https://discord.com/api/webhooks/123/the-secret_token"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"BACKLOT_ALERT_WEBHOOK={WEBHOOK[8:]}", "must start with https://"),
        (f"BACKLOT_ALERT_WEBHOOK=<{WEBHOOK}>", "no quotation mark or bracket"),
        (f"BACKLOT_ALERT_WEBHOOK={WEBHOOK.replace('https', 'http')}", "would expose its token"),
        (f"BACKLOT_ALERT_WEBHOOK={WEBHOOK} x", "holds a space"),
        ("BACKLOT_ALERT_WEBHOOK=https://discord.com/channels/1/2", "Copy Webhook URL"),
        ("BACKLOT_ALERT_WEBHOOK=https://discord.com/api/webhooks/123", "not a whole webhook"),
        (f"BACKLOT_ALERT_WEBHOOK:{WEBHOOK}?thread_id=1", "line 1 is ignored: write it as NAME="),
        (f"BACKLOT_ALERT_WEBHOK={WEBHOOK}", "Did you mean BACKLOT_ALERT_WEBHOOK?"),
        (f"BACKLOT_HEARTBEAT_URL={WEBHOOK}", "belongs in BACKLOT_ALERT_WEBHOOK"),
        ("BACKLOT_HEARTBEAT_URL=https://example.org:secret/", "host or port is not valid"),
        ("BACKLOT_HEARTBEAT_URL=https://[secret/", "host or port is not valid"),
    ],
)
def test_a_mistyped_address_is_explained_and_not_shown(backlot, line, cause):
    save(line)
    said = backlot("run", fails=True)
    assert cause in said
    assert "secret" not in said.lower()


def test_good_addresses_are_accepted_and_kept_out_of_the_settings_own_text():
    save(f"BACKLOT_ALERT_WEBHOOK={WEBHOOK}?thread_id=1", "BACKLOT_HEARTBEAT_URL=http://nas/secret")
    assert mistakes(Settings()) == []
    assert "secret" not in repr(Settings()).replace("SecretStr", "")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no such name")
def test_a_database_that_already_has_a_mangled_name_is_still_used():
    (database := Path("C:\new.db")).touch()
    save(r'BACKLOT_DB="C:\new.db"')
    assert Settings().backlot_db == database


def test_the_doctor_passes_a_host_with_no_policy_and_says_what_is_missing(backlot):
    save(f"DISCORD_TOKEN={TOKEN}")
    first_format(Path("backlot.db"))
    Path("backlot.replaced-1.db").touch()
    os.utime("backlot.replaced-1.db", (0, 0))
    said = backlot("doctor")
    assert "BACKLOT_PRIVACY_URL is not set" in said
    assert "BACKLOT_CONTACT is not set" in said
    assert "backlot.replaced-1.db after 1970-01-31" in said
    save(f"DISCORD_TOKEN={TOKEN}", "BACKLOT_PRIVACY_URL=https://example.org", "BACKLOT_CONTACT=me")
    assert "is not set" not in backlot("doctor")
