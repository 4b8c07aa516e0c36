"""The built site's files with the headers that they are served with, locally and from S3."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

# Spelled out because `mimetypes` answers differently on each machine.
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".ico": "image/x-icon",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}
IMMUTABLE = "public, max-age=31536000, immutable"
REVALIDATED = "no-cache"


class SiteFile(NamedTuple):
    name: str
    body: bytes
    content_type: str
    cache_control: str


def site_files(output: Path) -> Iterator[SiteFile]:
    for path in sorted(output.rglob("*")):
        if path.is_file():
            name = path.relative_to(output).as_posix()
            content_type = _TYPES.get(path.suffix, "application/octet-stream")
            caching = IMMUTABLE if name.startswith("static/") else REVALIDATED
            yield SiteFile(name, path.read_bytes(), content_type, caching)
