"""Joins a page's modules into one file, since a phone with one bar pays for each request.

What the page imports on demand makes another file, which borrows the modules that are already loaded.
"""

import posixpath
import re
from collections.abc import Mapping
from pathlib import Path

from bingo.errors import SetupError
from bingo.site.modules import EXPORT, IMPORT, ON_DEMAND, Module, read_modules

Modules = Mapping[str, Module]


def link_pages(static: Path, output: Path) -> None:
    """A page's script is a module that no other imports. Each is written to `output` with all it needs."""
    modules = read_modules(static)
    imported = {name for each in modules.values() for name in (*each.imports, *each.on_demand)}
    for entry in modules.keys() - imported:
        for name, code in _Page(modules, entry).files().items():
            (output / name).write_text(code, encoding="utf-8")


def linked(static: Path, entry: str) -> str:
    return _Page(read_modules(static), entry).files()[entry]


def fetched_later(static: Path, entry: str) -> set[str]:
    """The files that the page imports on demand."""
    return _Page(read_modules(static), entry).files().keys() - {entry}


class _Page:
    def __init__(self, modules: Modules, entry: str) -> None:
        self._modules, self._entry = modules, entry
        self._roots = [entry]  # The module that each file is made for.
        self._home: dict[str, str] = {}  # By module, in running order: the root whose file holds it.
        for root in self._roots:
            for name in _in_running_order(modules, root):
                self._home.setdefault(name, root)
                self._roots += [
                    each for each in dict.fromkeys(modules[name].on_demand) if each not in self._roots
                ]

    def files(self) -> dict[str, str]:
        return {self._file(root): self._code(root) for root in self._roots}

    def _code(self, root: str) -> str:
        own = [name for name, home in self._home.items() if home == root]
        lent = {name for each in self._roots for name in self._borrowed(each)}
        lines = [
            f'import {{ {_variable(name)} }} from "{self._link(self._home[name])}";'
            for name in self._borrowed(root)
        ]
        lines += [("export " if name in lent else "") + self._wrapped(self._modules[name]) for name in own]
        if root != self._entry:
            lines.append(f"export const {{ {', '.join(self._modules[root].exports)} }} = {_variable(root)};")
        return "\n".join(lines) + "\n"

    def _borrowed(self, root: str) -> list[str]:
        needed = [
            each for name, home in self._home.items() if home == root for each in self._modules[name].imports
        ]
        return sorted({name for name in (root, *needed) if self._home[name] != root})

    def _wrapped(self, module: Module) -> str:
        """A function keeps the module's names to itself, and returns its exports."""

        def binding(found: re.Match[str]) -> str:
            return f"const {found['all'] or found['some']} = {_variable(module.beside(found['path']))};"

        code = EXPORT.sub("", IMPORT.sub(binding, module.code))
        code = ON_DEMAND.sub(lambda path: self._link(module.beside(path[0])), code)
        exports = ", ".join(module.exports)
        return f"const {_variable(module.name)} = (() => {{\n{code}return {{ {exports} }};\n}})();"

    def _file(self, root: str) -> str:
        """Beside the entry: `game/main.js`, then `game/main.ui-qr.js`."""
        if root == self._entry:
            return root
        return f"{self._entry.removesuffix('.js')}.{root.removeprefix('js/').replace('/', '-')}"

    def _link(self, root: str) -> str:
        return f"./{posixpath.basename(self._file(root))}"


def _in_running_order(modules: Modules, root: str) -> list[str]:
    order: list[str] = []

    def visit(name: str, importers: tuple[str, ...]) -> None:
        if name in importers:
            raise SetupError(f"These modules import each other: {', '.join(importers)}.")
        if name not in modules:
            raise SetupError(f"A module imports {name}, which does not exist.")
        if name not in order:
            for each in modules[name].imports:
                visit(each, (*importers, name))
            order.append(name)

    visit(root, ())
    return order


def _variable(name: str) -> str:
    return "$" + re.sub(r"\W", "_", name.removesuffix(".js").replace("/", "$"))
