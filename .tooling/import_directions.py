"""Holds the browser's folders to one direction of imports, as import-linter does for Python."""

import sys
from collections.abc import Iterator
from pathlib import Path

from bingo.site.assets import STATIC
from bingo.site.modules import read_modules

# From the top down. A folder, or a lone module, may import itself and the rows below its own.
LAYERS = [
    {"js/game", "js/organiser", "js/guest"},
    {"js/organiser/projector", "js/organiser/phones"},
    {"js/groups", "js/diploma", "js/organiser/checking"},
    {"js/keeping", "js/organiser/calling", "js/organiser/printing"},
    {"js/share", "js/room", "js/organiser/state", "js/organiser/forms.js"},
    {"js/cards", "js/ui"},
    {"js/core"},
    {"js/rules", "vendor"},
]
DEPTH = {folder: depth for depth, row in enumerate(LAYERS) for folder in row}


def faults(static: Path) -> Iterator[str]:
    for module in read_modules(static).values():
        if (folder := _folder(module.name)) not in DEPTH:
            yield f"{module.name} is in a folder that {Path(__file__).name} doesn't list."
            continue
        for name in (*module.imports, *module.on_demand):
            if _folder(name) != folder and DEPTH.get(_folder(name), 0) <= DEPTH[folder]:
                yield f"{module.name} imports {name}, which is not below it."


def _folder(name: str) -> str:
    return name if name in DEPTH else name.rpartition("/")[0]


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]) if sys.argv[1:] else STATIC)) or None)
