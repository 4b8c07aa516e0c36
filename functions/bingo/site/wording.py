"""content/diploma.toml: what diplomas say. The defaults stand in for a key, or a file, that is left out."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import msgspec

from bingo.cards.rules.card import CITATIONS, FEMININE_TITLES
from bingo.common.text import clean, is_blank
from bingo.errors import SetupError
from bingo.paths import CONTENT
from bingo.site.content import read_content_file

MAX_LINE = 90  # A longer line would have to be drawn too small to read.
_MAX_SEAL = 40
_BRACES = re.compile(r"\{\w*\}|[{}]")
_PLACEHOLDERS = {
    "dated": ("{date}",),
    "own.dated": ("{date}",),
    "merits.both": ("{suffered}", "{caused}"),
    "merits.event": ("{event}",),
    "consolation.merits": ("{marked}",),
}


class Merits(msgspec.Struct, frozen=True):
    suffered: str = "ha sufrido seis desgracias en cargadores públicos sin causar ninguna,"
    caused: str = "ha causado seis desgracias en cargadores públicos sin sufrir ninguna,"
    both: str = "ha sufrido {suffered} en cargadores públicos y ha causado {caused},"
    event: str = "ha cantado bingo en {event},"


class Unverified(msgspec.Struct, frozen=True):
    merits: str = "asegura haber completado su cartón y se atribuye el título de"
    stamp: str = "Sin verificar"
    note: str = "No consta en el registro: habrá que fiarse."


class Consolation(msgspec.Struct, frozen=True):
    headline: str = "Accésit"
    merits: str = "ha agotado el plazo reglamentario con {marked} de las seis exigidas,"
    unscathed: str = "ha agotado el plazo reglamentario sin una sola desgracia que declarar,"
    conferral: str = "por lo que se le otorga, a falta de algo mejor, la mención de"
    none: str = "Suerte Sospechosa"
    few: str = "Mártir en Prácticas"
    most: str = "Casi Leyenda del Poste"
    suffered: str = "Declara haber sufrido"
    caused: str = "Confiesa haber causado"
    spared: str = "Se libró, por esta vez, de"
    stamp: str = "Fuera de plazo"
    note: str = "Sin valor oficial: nadie lo ha comprobado ni piensa hacerlo."


class OwnGame(msgspec.Struct, frozen=True):
    """Each of these stands in for the line of the same name, in a game of an organiser's own."""

    opening: str = "La mesa, tras repasar el cartón casilla por casilla, hace saber que"
    conferral: str = "por lo que se le confiere, con todos los honores, el título de"
    dated: str = "Y para que conste, se firma el {date}"
    seal: str = "Cantado • Comprobado • Conforme"
    challenge: str = "Cantado y comprobado"


class Wording(msgspec.Struct, frozen=True):
    anonymous: str = "Una persona que prefiere el anonimato"
    unprintable: str = "Una persona cuyo nombre supera a esta imprenta"
    headline: str = "¡Bingo!"
    opening: str = "La Dirección General de la Recarga Improbable hace saber que"
    conferral: str = "por lo que se le confiere, sin derecho a reembolso, el título de"
    dated: str = "Dado junto a un poste, el {date}"
    seal: str = "Salida • Negociado de Paciencia"
    challenge: str = "¿Y tú, cuántas llevas?"
    sample: str = "Aquí irá tu nombre"
    merits: Merits = Merits()
    citations: dict[str, str] = msgspec.field(
        default_factory=lambda: _in_both_genders(CITATIONS)
    )  # By title.
    own: OwnGame = OwnGame()
    unverified: Unverified = Unverified()
    consolation: Consolation = Consolation()


def load_wording(content: Path = CONTENT) -> Wording:
    path = content / "diploma.toml"
    if not path.exists():
        return Wording()
    try:
        typed = tomllib.loads(read_content_file(path))
        if isinstance(citations := typed.get("citations"), dict):
            typed["citations"] = _in_both_genders(citations)
        return msgspec.convert(_overridden(msgspec.to_builtins(Wording()), typed), Wording)
    except ValueError as error:  # tomllib's errors are of this kind too.
        raise SetupError(f"{path}: {error}.") from None


def filled(line: str, **values: str) -> str:
    """The line with its placeholders filled in. Braces in a value, such as a title, stay as they are."""
    return _BRACES.sub(lambda found: values[found[0][1:-1]], line)


def _in_both_genders(citations: dict[str, str]) -> dict[str, str]:
    """A feminine title with no citation of its own takes that of the masculine."""
    both = dict(citations)
    for title, feminine in FEMININE_TITLES.items():
        if title in citations:
            both.setdefault(feminine, citations[title])
    return both


def _overridden(standard: Mapping[str, Any], typed: Mapping[str, Any], section: str = "") -> dict[str, Any]:
    """The standard wording, with each line that the file gives in its place."""
    merged = dict(standard)
    for name, value in typed.items():
        key = section + name
        if name not in standard:
            raise ValueError(f"`{key}` is not a key of this file. Beside it go: {', '.join(standard)}")
        if isinstance(standard[name], dict):
            if not isinstance(value, dict):
                raise ValueError(f"`{key}` must be a section, [{key}]")
            merged[name] = _overridden(standard[name], value, f"{key}.")
        elif fault := next(_faults(key, value), None):
            raise ValueError(f"`{key}` {fault}")
        else:
            merged[name] = clean(value)
    return merged


def _faults(key: str, value: object) -> Iterator[str]:
    if not isinstance(value, str):
        yield "must be a text, in quotation marks"
        return
    if is_blank(line := clean(value)):
        yield "is blank. Leave the key out to get its standard wording"
    if len(line) > (most := _MAX_SEAL if key.endswith("seal") else MAX_LINE):
        yield f"is too long: {len(line)} characters, and its place holds {most}"
    allowed = _PLACEHOLDERS.get(key, ())
    for found in _BRACES.findall(line):
        if found not in allowed:
            yield f"has {found}, and takes {' and '.join(allowed) or 'nothing in braces'}"
