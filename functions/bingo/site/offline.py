"""Writes the service worker, with the list of files that each built page needs."""

import hashlib
import json
import re
from collections.abc import Mapping
from pathlib import Path

from bingo.site.assets import BUNDLE, manifest, page_bundle, static_folder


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
    """Those that the page names, and all that they lead to. The barometer's are of no use without the API."""
    online = page_bundle("barometer")
    needed = re.findall(rf'(?:href|src)="/{static_folder()}/([^"]+)"', html)
    needed = [name for name in needed if name not in (online.script, online.styles)]
    for name in needed:
        needed += [each for each in manifest().needs.get(name, []) if each not in needed]
    return sorted(set(needed))
