"""Writes the service worker, with the list of files that each built page needs."""

import hashlib
import json
import re
from collections.abc import Mapping
from pathlib import Path

from bingo.site.assets import BUNDLE, manifest, static_folder


def write_service_worker(output: Path, pages: Mapping[str, str]) -> None:
    """`pages` is each page's HTML by its path. Any change to one makes a new release."""
    site = {
        "release": hashlib.sha256(json.dumps(pages, sort_keys=True).encode()).hexdigest()[:10],
        "folder": f"/{static_folder()}/",
        "pages": {path: _files_needed(html) for path, html in sorted(pages.items())},
    }
    worker = (BUNDLE / "sw.js").read_text(encoding="utf-8")
    (output / "sw.js").write_text(f"const SITE = {json.dumps(site)};\n{worker}", encoding="utf-8")


def _files_needed(html: str) -> list[str]:
    """Those that the page names, and all that they lead to."""
    needed = re.findall(rf'(?:href|src)="/{static_folder()}/([^"]+)"', html)
    for name in needed:
        needed += [each for each in manifest().needs.get(name, []) if each not in needed]
    return sorted(set(needed))
