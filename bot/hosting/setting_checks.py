"""Mistakes that leave a setting unread, or read as something that the host did not mean.

`doctor` fails on them all. Commands that change data refuse the serious ones, since a default may
delete what the host meant to keep. No message quotes a line of `.env`, which may hold a secret.
"""

import io
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from dotenv import dotenv_values
from dotenv.parser import Binding, parse_stream

from bot.hosting.failure import Failure
from bot.settings import ENV_FILE, Settings, escape_problem

_NAMES = [name.upper() for name in Settings.model_fields]
_MISNAMED = re.compile(r"env|\.?env\.(txt|env|rtf|docx?)(\.txt)?", re.IGNORECASE)
_VARIABLE = re.compile(r"%\w+%|^\$[\w:]+")
_QUOTES = tuple("\"'“”„‘’«")
_QUOTED_SHARE = re.compile(r"""=\s*["']\\\\[^\\]""")
_UNQUOTED_WITH_HASH = re.compile(r"""^[^=]*=[ \t]*[^"'#\s][^#]*\s(#\w.*)""")
_PATHS = ("BACKLOT_DB", "BACKLOT_EDITIONS", "BACKLOT_BACKUPS")
_PREFIX = "BACKLOT"
_CLOSE = 0.8  # the likeness, by difflib, of a misspelt word to the right one
# Not settings: a folder that settings are built on, the tests' switches, and what Kubernetes sets
# for a service named after the bot.
_NOT_SETTINGS = re.compile(r"BACKLOT_(HOME|TEST_\w+|(\w+_)?(SERVICE_HOST|PORT(_\w+)?))")


@dataclass(frozen=True, slots=True)
class Mistake:
    text: str
    is_serious: bool = True  # one of Backlot's settings is lost, or names the wrong place

    def __str__(self) -> str:
        return self.text


def mistakes(settings: Settings) -> list[Mistake]:
    text = ENV_FILE.read_text(encoding="utf-8-sig") if ENV_FILE.is_file() else ""
    if "\0" in text:
        problem = ".env is at least partly UTF-16, as PowerShell's > and >> write: save it as UTF-8"
        return [Mistake(problem)]
    bindings = parse_stream(io.StringIO(text))
    return [
        *_misnamed_files(settings),
        *(mistake for binding in bindings for mistake in _in_line(binding, text, settings)),
        *_misspelt_in_environment(text, settings),
        *_odd_values(settings),
    ]


def refuse_misread(settings: Settings) -> None:
    if serious := [mistake.text for mistake in mistakes(settings) if mistake.is_serious]:
        raise Failure("; ".join(serious))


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


def _misnamed_files(settings: Settings) -> Iterator[Mistake]:
    """Find files that seem meant as `.env`, unless they are older and so only leftovers."""
    edited_at = ENV_FILE.stat().st_mtime if ENV_FILE.exists() else 0
    for path in sorted(Path().glob("*[eE][nN][vV]*")):
        if _MISNAMED.fullmatch(path.name) and path.is_file() and path.stat().st_mtime > edited_at:
            named = re.findall(rf"{_PREFIX}_\w+(?==\S)", path.read_text("latin-1"))
            is_lost = not settings.model_fields_set.issuperset(map(str.lower, named))
            advice = "rename it to .env (Windows hides the end of a file's name)"
            yield Mistake(f"{path} is not read: {advice}", is_lost)


def _in_line(binding: Binding, text: str, settings: Settings) -> Iterator[Mistake]:
    source = binding.original.string
    blank_lines = source[: len(source) - len(source.lstrip())].count("\n")
    where = f".env, line {binding.original.line + blank_lines}"
    name, is_ours = (binding.key or "").upper(), _PREFIX in source.upper()
    if binding.error and re.search(r"""\\["']\s*$""", source, re.MULTILINE):
        advice = "as a backslash hides its closing quote: remove the quotes"
        yield Mistake(f"{where} is ignored, {advice}", is_ours)
    elif binding.error or (name and binding.value is None) or "/" in name:
        # A name with a / is an address that has lost its =, and so must not be shown.
        advice = "write it as NAME=value, with no `set` and no unclosed quote"
        yield Mistake(f"{where} is ignored: {advice}", is_ours)
    elif re.search(rf"\n\s*{_PREFIX}_\w+\s*=", binding.value or ""):
        yield Mistake(f"{where}: its quote is not closed, so the settings below it are not read")
    elif name in _NAMES:
        if problem := _misread_value(name, binding, text):
            yield Mistake(f"{where}: {problem}", _is_serious(name, settings))
    elif name and (problem := _misspelling(binding.key or "", text, settings)):
        yield Mistake(f"{where}: {problem}")


def _misread_value(name: str, binding: Binding, text: str) -> str | None:
    if _QUOTED_SHARE.search(binding.original.string):
        return f"in quotes, the \\\\ of {name} is read as \\, so remove the quotes"
    if _is_cut_short(name, binding.original.string):
        return f"{name} ends at its #, which starts a comment: put it in single quotes"
    for variable in re.findall(r"\$\{(\w+)\}", binding.value or ""):
        if variable not in os.environ and variable not in dotenv_values(stream=io.StringIO(text)):
            return f"{name} uses ${{{variable}}}, which is not set"
    return None


def _is_cut_short(name: str, source: str) -> bool:
    """Whether a `#` has cut off what is surely no comment: a channel's name, or part of a path."""
    if not (cut := _UNQUOTED_WITH_HASH.search(source)):
        return False
    return name == "BACKLOT_CONTACT" or (name in _PATHS and bool(re.search(r"\S[/\\]\S", cut[1])))


def _misspelt_in_environment(text: str, settings: Settings) -> Iterator[Mistake]:
    """Compose puts `.env` in the environment."""
    for name in os.environ:
        if problem := _misspelling(name, text, settings):
            yield Mistake(f"in the environment, {problem}")


def _misspelling(typed: str, text: str, settings: Settings) -> str | None:
    """Name the nearest setting to a variable that seems meant as one. Other programs' pass."""
    name = typed.upper()
    if name in _NAMES or _NOT_SETTINGS.fullmatch(name) or f"${{{typed}}}" in text:
        return None
    if ours := re.match(rf"(\W*|\$ENV:){_PREFIX}_?(\w*)", name):
        ending = ours[2]
    elif get_close_matches(_PREFIX, [name.partition("_")[0]], cutoff=_CLOSE):
        if not get_close_matches(name, _NAMES, cutoff=_CLOSE):
            return None
        ending = name.partition("_")[2]
    elif not settings.token and get_close_matches(name, ["DISCORD_TOKEN"], cutoff=_CLOSE):
        ending = "DISCORD_TOKEN"
    else:
        return None
    return f"{name!a} is not a setting. Did you mean {_nearest(ending)}?"


def _nearest(ending: str) -> str:
    """The setting whose name, after the prefix that makes them all alike, is most like this."""
    endings = {name.removeprefix(f"{_PREFIX}_"): name for name in _NAMES}
    endings["DATABASE"] = "BACKLOT_DB"
    return endings[get_close_matches(ending, endings, n=1, cutoff=0)[0]]


def _odd_values(settings: Settings) -> Iterator[Mistake]:
    values = dict(settings) | {"discord_token": settings.token}
    for field, value in values.items():
        if problem := _oddity(name := field.upper(), value):
            yield Mistake(problem, _is_serious(name, settings))


def _oddity(name: str, value: object) -> str | None:
    if str(value).startswith(_QUOTES):
        return f"{name} begins with a quotation mark, which is read as part of it: remove both"
    if not isinstance(value, Path):
        return None
    if variable := _VARIABLE.search(str(value)):
        return f"{name} holds {variable[0]}, which is not expanded: write the path in full"
    return escape_problem(name, value)


def _is_serious(name: str, settings: Settings) -> bool:
    """Whether a misread value can lose data. An odd path that exists is where the data now is."""
    value = getattr(settings, name.lower())
    if name.lower() in settings.model_fields_set and isinstance(value, Path):
        return not value.exists()
    return name not in ("BACKLOT_CONTACT", "DISCORD_TOKEN")
