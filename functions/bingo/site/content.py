"""Reads the files in content/, and says which entry is wrong when one is."""

import json
import tomllib
from pathlib import Path

import msgspec

from bingo.errors import SetupError
from bingo.paths import CONTENT
from bingo.rules.pool import Situation, first_fault


class Social(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    instagram: str
    youtube: str
    handle: str = "@gruxon"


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


def load_pool(content: Path = CONTENT) -> list[Situation]:
    path = content / "situations.json"
    try:
        entries = json.loads(_read(path))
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


def load_site(content: Path = CONTENT) -> Site:
    path = content / "site.toml"
    try:
        return msgspec.convert(tomllib.loads(_read(path)), Site)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise SetupError(f"{path}: {error}.") from None


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise SetupError(f"{path}: is not UTF-8. Save it again with that encoding.") from None
    except OSError as error:
        raise SetupError(f"{path}: {error.strerror}.") from None
