"""Joins a page's modules into one file, since a phone with one bar pays for each request.

The usual bundlers need Node, and the site builds with Python alone. So this reads only the plain forms of
`import` and `export` that the theme uses, refuses any other, and leaves the rest of the code as it is.
"""

import posixpath
import re
from functools import cache
from pathlib import Path

from bingo.errors import SetupError

_NAMES = r"\s*\w+(?:,\s*\w+)*,?\s*"
_IMPORT = re.compile(rf'^import (?:\* as (?P<all>\w+)|(?P<some>{{{_NAMES}}})) from "(?P<path>\..+)";', re.M)
_EXPORT = re.compile(rf"^export (?:(?=(?:async function|function|class|const) (\w+))|{{({_NAMES})}};)", re.M)
_ON_DEMAND = re.compile(r'(?<=await import\(")\.[^"]+')
_UNREAD = re.compile(r"^(?:import|export)\b.*", re.M)


def link_pages(static: Path, output: Path) -> None:
    """A page's script is a module that no other imports. Each is written to `output` with all it needs."""
    modules = {path.relative_to(static).as_posix() for path in static.rglob("*.js")}
    imported = {each for name in modules for each in (*_imports(static, name), *_on_demand(static, name))}
    for entry in modules - imported:
        (output / entry).write_text(linked(static, entry), encoding="utf-8")


def linked(static: Path, entry: str) -> str:
    names = _in_running_order(static, entry)
    if twice := set(names) & fetched_later(static, entry):
        raise SetupError(f"{entry} would run {min(twice)} twice: it is also part of an import on demand.")
    return "\n".join(_wrapped(static, name, posixpath.dirname(entry)) for name in names)


def fetched_later(static: Path, entry: str) -> set[str]:
    """The modules that stay in files of their own, because the page imports them on demand."""
    wanted = [each for name in _in_running_order(static, entry) for each in _on_demand(static, name)]
    return {name for each in wanted for name in _in_running_order(static, each)}


def _in_running_order(static: Path, name: str, importers: tuple[str, ...] = ()) -> list[str]:
    if name in importers:
        raise SetupError(f"These modules import each other: {', '.join(importers)}.")
    graphs = (_in_running_order(static, each, (*importers, name)) for each in _imports(static, name))
    return [*dict.fromkeys(each for graph in graphs for each in graph), name]


def _wrapped(static: Path, name: str, folder: str) -> str:
    """A function keeps the module's names to itself, and returns its exports."""

    def binding(found: re.Match[str]) -> str:
        return f"const {found['all'] or found['some']} = {_variable(_beside(name, found['path']))};"

    code = _IMPORT.sub(binding, _source(static, name))
    code = _ON_DEMAND.sub(lambda path: f"./{posixpath.relpath(_beside(name, path[0]), folder)}", code)
    exports = ", ".join(declared or listed for declared, listed in _EXPORT.findall(code))
    code = _EXPORT.sub("", code)
    if unread := _UNREAD.search(code):
        raise SetupError(f"{name} has an import or an export of a form that can't be linked: {unread[0]}")
    return f"const {_variable(name)} = (() => {{\n{code}return {{ {exports} }};\n}})();\n"


@cache
def _imports(static: Path, name: str) -> list[str]:
    return [_beside(name, found["path"]) for found in _IMPORT.finditer(_source(static, name))]


def _on_demand(static: Path, name: str) -> list[str]:
    return [_beside(name, path) for path in _ON_DEMAND.findall(_source(static, name))]


def _source(static: Path, name: str) -> str:
    return (static / name).read_text(encoding="utf-8")


def _beside(name: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), path))


def _variable(name: str) -> str:
    return "$" + re.sub(r"\W", "_", name.removesuffix(".js").replace("/", "$"))
