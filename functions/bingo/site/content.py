"""Reads the files in content/, and says which entry is wrong when one is."""

import json
import re
import tomllib
from pathlib import Path

import msgspec

from bingo.common.names import BlockedWords, words_of
from bingo.common.pool import Situation, first_fault
from bingo.common.text import clean, is_blank
from bingo.errors import SetupError
from bingo.paths import CONTENT

DEFAULT_NAME = "El Bingo del Cargador"
MAX_NAME = 40
_WEB_ADDRESS = re.compile(r"https?://(?:[\w-]+\.)+[\w-]{2,}(?::\d+)?(?:[/?#][^\s<>\"]*)?", re.IGNORECASE)


class Naming(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str = DEFAULT_NAME


class Owner(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str = ""
    url: str = ""


class Social(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    instagram: str = ""
    youtube: str = ""
    handle: str = "@gruxon"
    x: str | None = None  # This and `bluesky` default to `handle`.
    bluesky: str | None = None


class Controller(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    tax_id: str
    address: str
    email: str

    @property
    def placeholders(self) -> list[str]:
        """The fields that the operator has yet to fill in."""
        fields = msgspec.structs.asdict(self)
        return [name for name, value in fields.items() if not value.strip() or value.startswith("[")]


class Site(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    social: Social
    controller: Controller
    site: Naming = Naming()
    owner: Owner = Owner()

    @property
    def name(self) -> str:
        return self.site.name


def load_pool(content: Path = CONTENT) -> list[Situation]:
    path = content / "situations.json"
    try:
        entries = json.loads(read_content_file(path))
    except json.JSONDecodeError as error:
        raise SetupError(
            f"{path}: bad JSON at line {error.lineno}, column {error.colno}: {error.msg}."
        ) from None
    if not isinstance(entries, list):
        raise SetupError(f"{path}: must be a JSON list of situations.")
    pool = []
    for number, entry in enumerate(entries, 1):
        try:
            pool.append(msgspec.convert(entry, Situation))
        except msgspec.ValidationError as error:
            name = f" ({entry['id']!r})" if isinstance(entry, dict) and "id" in entry else ""
            raise SetupError(f"{path}: entry {number}{name}: {error}.") from None
    if fault := first_fault(pool):
        raise SetupError(f"{path}: {fault}.")
    return pool


def load_blocked_words(content: Path = CONTENT) -> BlockedWords:
    """Commas, semicolons and tabs separate entries as lines do. With no file, nothing is blocked."""
    path = content / "blocked-names.txt"
    entries = []
    for number, line in enumerate(read_content_file(path).splitlines() if path.exists() else (), 1):
        listed = line.partition("#")[0]
        has_no_word = listed.strip(' \t,;"') and not words_of(listed)
        if has_no_word or re.search(r"[*\x00-\x08\x0e-\x1f]", listed):  # A wildcard, or not plain text.
            raise SetupError(f"{path}: line {number} must be whole words in UTF-8, not {listed.strip()!r}.")
        entries += re.split(r"[,;\t]", listed)
    return BlockedWords(entries)


def load_site(content: Path = CONTENT) -> Site:
    path = content / "site.toml"
    try:
        return _tidied(msgspec.convert(tomllib.loads(read_content_file(path)), Site))
    except ValueError as error:  # tomllib, msgspec and `_tidied` all raise it.
        raise SetupError(f"{path}: {error}.") from None


def _tidied(site: Site) -> Site:
    social = site.social
    handles = {"handle": social.handle, "x": social.x, "bluesky": social.bluesky}
    links = {"instagram": social.instagram, "youtube": social.youtube}
    if not (name := _words("[site] name", site.name)):
        raise ValueError("[site] name is blank")
    return Site(
        site=Naming(name),
        owner=Owner(_words("[owner] name", site.owner.name), _link("[owner] url", site.owner.url)),
        social=Social(
            **{key: _link(f"[social] {key}", typed) for key, typed in links.items()},
            **{
                key: _words(f"[social] {key}", social.handle if typed is None else typed)
                for key, typed in handles.items()
            },
        ),
        controller=site.controller,
    )


def _words(key: str, typed: str) -> str:
    text = clean(typed)
    if len(text) > MAX_NAME:
        raise ValueError(f"{key} is too long: {len(text)} characters, and there is room for {MAX_NAME}")
    return "" if is_blank(text) else text


def _link(key: str, typed: str) -> str:
    """The link with its scheme, or an empty string if there is none."""
    if not (link := typed.strip()):
        return ""
    link = link if "://" in link else f"https://{link}"
    if not _WEB_ADDRESS.fullmatch(link):
        raise ValueError(f"{key} is not a web address, such as https://example.com/canal: {typed!r}")
    return link


def read_content_file(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise SetupError(f"{path}: is not UTF-8. Save it again with that encoding.") from None
    except OSError as error:
        raise SetupError(f"{path}: {error.strerror}.") from None
