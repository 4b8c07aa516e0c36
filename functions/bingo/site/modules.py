"""Reads one of the theme's ES modules: what it imports, what it exports, and the rest of its code.

The usual tools need Node, and the site builds with Python alone. So this reads only the plain forms of
`import` and `export` that the theme uses, and refuses whatever it might get wrong.
"""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from bingo.errors import SetupError

_NAMES = r"\s*\w+(?:,\s*\w+)*,?\s*"
IMPORT = re.compile(rf'^import (?:\* as (?P<all>\w+)|(?P<some>{{{_NAMES}}})) from "(?P<path>\..+)";', re.M)
EXPORT = re.compile(rf"^export (?:(?=(?:async function|function|class|const) (\w+))|{{({_NAMES})}};)", re.M)
ON_DEMAND = re.compile(r'(?<=await import\(")\.[^"]+')

_COMMENT_LINES = re.compile(r"^ *(?://.*|/\*(?:[^*]|\*(?!/))*\*/) *\n", re.M)
_LITERAL = re.compile(
    r"""/\*.*?\*/ | //.* | "(?:[^"\\\n]|\\.)*" | '(?:[^'\\\n]|\\.)*' | `(?:[^`\\\n]|\\.)*`
    | (?:(?<=[=>&|:,?]\ )|(?<=[(!])|(?<=\ \ )) /(?:\[(?:[^]\\\n]|\\.)*\]|[^/[\\\n]|\\.)+/""",
    re.X,
)
_STATEMENT = re.compile(r"^\w.*(?:\n(?!\w).*)*", re.M)  # The formatter starts each at the margin.
_INNERMOST = re.compile(r"\([^][(){}]*\)|\[[^][(){}]*\]|{[^][(){}]*}")


@dataclass(frozen=True)
class Module:
    name: str  # Its path under the static folder.
    code: str  # Without the comments that have a line to themselves.

    @cached_property
    def imports(self) -> list[str]:
        return [self.beside(found["path"]) for found in IMPORT.finditer(self.code)]

    @property
    def on_demand(self) -> list[str]:
        return [self.beside(path) for path in ON_DEMAND.findall(self.code)]

    @property
    def exports(self) -> list[str]:
        found = EXPORT.findall(self.code)
        return [name for declared, listed in found for name in re.findall(r"\w+", declared or listed)]

    def beside(self, path: str) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(self.name), path))


def read_modules(static: Path) -> dict[str, Module]:
    names = sorted(path.relative_to(static).as_posix() for path in static.rglob("*.js"))
    return {name: _parsed(name, (static / name).read_text(encoding="utf-8")) for name in names}


@cache
def _parsed(name: str, source: str) -> Module:
    code = _COMMENT_LINES.sub("", source)
    if fault := next(_faults(code), None):
        raise SetupError(f"{name} can't be linked, because it has {fault}")
    return Module(name, code)


def _faults(code: str) -> Iterator[str]:
    bare = _LITERAL.sub("0", IMPORT.sub("", code))
    if "`" in bare:
        yield "a template string that spans lines."
    for unread in re.findall(r"^(?:import|export)\b.*", EXPORT.sub("", IMPORT.sub("", code)), re.M):
        yield f"an import or an export of another form: {unread}"
    for statement in _STATEMENT.findall(bare):
        start = statement.partition("\n")[0]
        if re.search(r"\bawait\b", re.split(r"\basync\b", statement)[0]):
            yield f"an await outside any function: {start}"
        if statement.startswith("export const") and "," in _outside_brackets(statement):
            yield f"several exports in one declaration: {start}"


def _outside_brackets(code: str) -> str:
    while (shorter := _INNERMOST.sub("", code)) != code:
        code = shorter
    return code
