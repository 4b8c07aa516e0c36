"""Writes the service worker, with the list of files that each built page needs."""

import hashlib
import json
import posixpath
import re
from collections.abc import Mapping
from pathlib import Path

from bingo.paths import THEME
from bingo.site.assets import STATIC, static_folder
from bingo.site.linking import fetched_later
from bingo.site.stylesheets import joined

_BLANK = 'JSON.parse("{}")'


def write_service_worker(output: Path, pages: Mapping[str, str]) -> None:
    """`pages` is each page's HTML by its path. Any change to one makes a new release."""
    site = {
        "release": hashlib.sha256(json.dumps(pages, sort_keys=True).encode()).hexdigest()[:10],
        "folder": f"/{static_folder()}/",
        "pages": {path: _files_needed(html) for path, html in sorted(pages.items())},
    }
    source = (THEME / "worker/sw.js").read_text(encoding="utf-8")
    (output / "sw.js").write_text(source.replace(_BLANK, json.dumps(site), 1), encoding="utf-8")


def _files_needed(html: str) -> list[str]:
    needed = set(re.findall(rf'(?:href|src)="/{static_folder()}/([^"]+)"', html))
    for name in list(needed):
        if name.endswith(".js"):
            needed.update(fetched_later(STATIC, name))
        elif name.endswith(".css"):
            targets = re.findall(r'url\("(\.[^"]+)"\)', joined(STATIC / name))
            needed.update(posixpath.normpath(f"{posixpath.dirname(name)}/{target}") for target in targets)
    return sorted(needed)
