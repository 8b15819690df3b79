"""Finding the phrases that are written out in the source."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from engine.core.phrases import PLACEHOLDER

ROOT = Path(__file__).parents[2]

_PACKAGES = ("bot", "data", "engine", "renders")
_RESERVED = {"context", "about"}  # keywords that are no argument of the phrase
# The characters that Discord allows in each field of a control, in the order of its arguments.
_LIMITS: dict[str, dict[str, int | None]] = {
    "Button": {"label": 80},
    "Option": {"label": 100, "value": None, "description": 100},
    "Select": {"placeholder": 150},
    "PeoplePicker": {"placeholder": 150},
    "select_rows": {"placeholder": 150},
    "Form": {"title": 45},
    "TextField": {"name": None, "label": 45, "hint": 100},
    "SelectField": {"name": None, "label": 45},
}


class Found(NamedTuple):
    path: str  # from the top of the project
    message: str
    context: str = ""
    plural: str | None = None
    longest: int | None = None  # in characters, if it is a label
    note: str = ""  # for translators


class Source:
    """The calls of `say`, `phrase`, `plural`, `Template`, `note` and any kind of `Refused`."""

    def __init__(self) -> None:
        paths = sorted(path for name in _PACKAGES for path in (ROOT / name).rglob("*.py"))
        texts = {path.relative_to(ROOT).as_posix(): path.read_text("utf-8") for path in paths}
        trees = {path: ast.parse(text) for path, text in texts.items()}
        self.found: list[Found] = []
        self.mistakes: list[str] = []
        self._markers = {"say", "phrase", "plural", "Template", "note", "Refused"} | {
            node.name
            for tree in trees.values()
            for node in tree.body
            if isinstance(node, ast.ClassDef) and "Refused" in map(_name, node.bases)
        }
        for path, tree in trees.items():
            self._read(path, tree, texts[path].splitlines())

    def _read(self, path: str, tree: ast.Module, lines: list[str]) -> None:
        calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
        longest = {id(inner): limit for call in calls for inner, limit in _labels(call)}
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            if (name := _name(call.func)) not in self._markers or not call.args:
                continue
            given = call.args[: 2 if name in ("plural", "Template") else 1]
            if problem := _problem(name, call, given):
                self.mistakes.append(f"{path}:{call.lineno}: {problem}")
            elif messages := _literals(given):
                context = _literals([one.value for one in call.keywords if one.arg == "context"])
                _, _, note = lines[call.lineno - 2].partition("# Translators: ")
                plural = messages[1] if messages[1:] else None
                limit = longest.get(id(call))
                self.found.append(Found(path, messages[0], "".join(context), plural, limit, note))


def _problem(name: str, call: ast.Call, given: list[ast.expr]) -> str | None:
    if not (messages := _literals(given)):
        is_built = any(map(_is_built_from_strings, given))
        is_wrong = is_built or name in ("phrase", "plural", "Template")
        return "write the message out whole" if is_wrong else None
    if name == "Template":
        return None
    keywords = {keyword.arg for keyword in call.keywords}
    used = {place for message in messages for place in PLACEHOLDER.findall(message)}
    known = {"count"} if name == "plural" else {"player"} if "about" in keywords else set()
    if None not in keywords and used - known != keywords - _RESERVED - known:
        return f"the arguments should be {sorted(used - known)}"
    return None


def _is_built_from_strings(node: ast.expr) -> bool:
    if isinstance(node, ast.IfExp):
        return _is_built_from_strings(node.body) or _is_built_from_strings(node.orelse)
    return isinstance(node, ast.JoinedStr | ast.BinOp) or bool(_literals([node]))


def _labels(call: ast.Call) -> Iterator[tuple[ast.AST, int]]:
    """All that goes into a control's fields, each part with its field's limit."""
    limits = _LIMITS.get(_name(call.func), {})
    fields = [*zip(limits, call.args, strict=False), *((k.arg, k.value) for k in call.keywords)]
    for field, value in fields:
        if limit := limits.get(field or ""):
            yield from ((inner, limit) for inner in ast.walk(value))


def _literals(nodes: list[ast.expr]) -> list[str]:
    """These strings, or none unless each is written out."""
    values = [node.value if isinstance(node, ast.Constant) else None for node in nodes]
    strings = [value for value in values if isinstance(value, str)]
    return strings if strings == values else []


def _name(node: ast.expr) -> str:
    return node.attr if isinstance(node, ast.Attribute) else getattr(node, "id", "")
