"""Lists what the Python package offers. Run on a release, it writes that release's python.json."""

import ast
import importlib
import inspect
import json
import pkgutil

import bingo


def parameters(function):
    """Each as its name, after a `*` if it is keyword-only, and before a `=` if it is optional."""
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):  # Not callable, or built in.
        return None
    named = (each for each in found if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD))
    return [
        "*" * (each.kind == each.KEYWORD_ONLY) + each.name + "=" * (each.default is not each.empty)
        for each in named
    ]


def resolve(path):
    module, _, names = path.partition(":")
    found = importlib.import_module(module)
    for name in names.split("."):
        found = getattr(found, name)
    return found


def _declared(body, prefix):
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and not node.name.startswith("_"):
            yield prefix + node.name, parameters(resolve(prefix + node.name))
            if isinstance(node, ast.ClassDef):
                yield from _declared(node.body, f"{prefix}{node.name}.")
        elif isinstance(node, ast.Assign | ast.AnnAssign) and prefix.endswith(":"):
            for each in ast.walk(node):
                is_set = isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)
                if is_set and each.id[0] != "_" and hasattr(importlib.import_module(prefix[:-1]), each.id):
                    yield prefix + each.id, None


if __name__ == "__main__":
    names = (
        each.name for each in pkgutil.walk_packages(bingo.__path__, "bingo.") if each.name != "bingo.__main__"
    )
    sources = {name: ast.parse(inspect.getsource(importlib.import_module(name))) for name in names}
    offered = (each for name, source in sources.items() for each in _declared(source.body, f"{name}:"))
    print("{\n" + ",\n".join(f"{json.dumps(path)}: {json.dumps(takes)}" for path, takes in offered) + "\n}")
