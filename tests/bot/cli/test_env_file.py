"""A `.env` as people really save it works, or `doctor` names the cause."""

import os
import sys
from pathlib import Path

import pytest

from bot.hosting.setting_checks import mistakes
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
