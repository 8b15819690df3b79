"""Mistakes that leave a setting unread, or read as something that the host did not mean.

`doctor` fails on them. `run` logs them, and stops only rather than make a database in the wrong
place. No message quotes a line of `.env`, which may hold the token.
"""

import io
import os
import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from pathlib import Path

from dotenv.parser import Binding, parse_stream

from bot.settings import ENV_FILE, Settings, escape_problem

_NAMES = [name.upper() for name in Settings.model_fields]
_MISNAMED = re.compile(r"env|\.?env\.(txt|env|rtf|docx?)(\.txt)?", re.IGNORECASE)
_VARIABLE = re.compile(r"%\w+%|^\$[\w:]+")
_QUOTES = tuple("\"'“”„‘’«")
_QUOTED_SHARE = re.compile(r"""=\s*["']\\\\[^\\]""")
_UNQUOTED_WITH_HASH = re.compile(r"""^[^=]*=[ \t]*[^"'#\s][^#]*\s(#\w.*)""")
_PATHS = ("BACKLOT_DB", "BACKLOT_EDITIONS", "BACKLOT_BACKUPS")


def mistakes(settings: Settings) -> list[str]:
    text = ENV_FILE.read_text(encoding="utf-8-sig") if ENV_FILE.is_file() else ""
    if "\0" in text:
        return [".env is at least partly UTF-16, as PowerShell's > and >> write: save it as UTF-8"]
    unset = [name for name in _NAMES if name.lower() not in settings.model_fields_set]
    return [
        *_misnamed_files(),
        *(line for found in parse_stream(io.StringIO(text)) for line in _in(found, text, unset)),
        *_misspelt_in_environment(unset),
        *_odd_values(settings),
    ]


def database_in_doubt(settings: Settings) -> bool:
    """Whether a mistake may have sent the bot to another database than the host meant."""
    found = mistakes(settings)
    was_read = "backlot_db" in settings.model_fields_set
    text = ENV_FILE.read_text(encoding="utf-8-sig") if ENV_FILE.is_file() else ""
    was_meant = "BACKLOT_DB" in text.replace("\0", "").upper()
    is_named = any("BACKLOT_DB" in mistake for mistake in found)
    return is_named or bool(found and was_meant and not was_read)


def privacy_gaps(settings: Settings) -> list[str]:
    """What Discord's Developer Terms ask for, and the host has not set."""
    gaps = []
    if not settings.backlot_privacy_url:
        gaps.append(
            "BACKLOT_PRIVACY_URL is not set, and Discord requires a privacy policy: "
            "fill in docs/privacy-policy.md, publish it, and give its address"
        )
    if not settings.backlot_contact:
        gaps.append(
            "BACKLOT_CONTACT is not set, and Discord requires a way to report a problem: "
            "give an email address or a link"
        )
    return gaps


def _misnamed_files() -> Iterator[str]:
    """Warn of files that seem meant as `.env`, unless they are older and so only leftovers."""
    edited_at = ENV_FILE.stat().st_mtime if ENV_FILE.exists() else 0
    for path in sorted(Path().glob("*[eE][nN][vV]*")):
        if _MISNAMED.fullmatch(path.name) and path.is_file() and path.stat().st_mtime > edited_at:
            yield f"{path} is not read: rename it to .env (Windows hides the end of a file's name)"


def _in(binding: Binding, text: str, unset: Collection[str]) -> Iterator[str]:
    source = binding.original.string
    blank_lines = source[: len(source) - len(source.lstrip())].count("\n")
    where = f".env, line {binding.original.line + blank_lines}"
    name = (binding.key or "").upper()
    if binding.error and re.search(r"""\\["']\s*$""", source, re.MULTILINE):
        yield f"{where} is ignored, as a backslash hides its closing quote: remove the quotes"
    elif binding.error or (name and binding.value is None):
        yield f"{where} is ignored: write it as NAME=value, with no `set` and no unclosed quote"
    elif name in _NAMES:
        if _QUOTED_SHARE.search(source):
            yield f"{where}: in quotes, the \\\\ of {name} is read as \\, so remove the quotes"
        elif _is_cut_short(name, source):
            yield f"{where}: {name} ends at its #, which starts a comment: put it in single quotes"
    elif name and f"${{{binding.key}" not in text:  # unless another line uses it
        if meant := _meant(name, unset):
            yield f"{where}: {name!a} is not a setting. Did you mean {meant}?"
        elif name.startswith("BACKLOT"):
            yield f"{where}: {name!a} is not a setting, so it is ignored"


def _is_cut_short(name: str, source: str) -> bool:
    """Whether a `#` has cut off what is surely no comment: a channel's name, or part of a path."""
    if not (cut := _UNQUOTED_WITH_HASH.search(source)):
        return False
    return name == "BACKLOT_CONTACT" or (name in _PATHS and bool(re.search(r"\S[/\\]\S", cut[1])))


def _misspelt_in_environment(unset: Collection[str]) -> Iterator[str]:
    """Compose puts `.env` there. Only near misses count, since other programs' names are too."""
    for name in map(str.upper, os.environ):
        if name not in _NAMES and (meant := _meant(name, unset)):
            yield f"{name!a}, in the environment, is not a setting. Did you mean {meant}?"


def _meant(name: str, unset: Collection[str]) -> str | None:
    close = get_close_matches(name, _NAMES, n=1, cutoff=0.8)
    return close[0] if close and close[0] in unset else None


def _odd_values(settings: Settings) -> Iterator[str]:
    values = dict(settings) | {"discord_token": settings.token}
    for field, value in values.items():
        name = field.upper()
        if str(value).startswith(_QUOTES):
            yield f"{name} begins with a quotation mark, which is read as part of it: remove both"
        elif isinstance(value, Path):
            if problem := escape_problem(name, value):
                yield problem
            elif variable := _VARIABLE.search(str(value)):
                yield f"{name} holds {variable[0]}, which is not expanded: write the path in full"
