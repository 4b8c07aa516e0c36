"""The words that tables have in their headers, in Spanish and English. Each pattern matches a whole cell."""

import re

PHRASES = re.compile(r"(?:frase|texto?|casilla|phrase|situation|square)s?|situaci[oó]n(?:es)?", re.I)
TITLES = re.compile(
    r"(?:(?:nombre|t[ií]tulo) de (?:la )?)?(?:canci[oó]n(?:es)?|pista)|t[ií]tulos?|tema|nombre|name|title"
    r"|(?:song|track)s?(?:[ _]?(?:name|title))?",
    re.I,
)
ARTISTS = re.compile(
    r"(?:nombre(?:\(?s\)?)? del? )?(?:artista|int[eé]rprete|cantante)(?:\(?s\)?)?"
    r"|artists?(?:[ _]?name)?(?:\(?s\)?)?|singer|performer|band",
    re.I,
)
# Their columns hold no phrase, whatever their cells look like.
IDS = re.compile(
    r"(?:.{1,30}[ _])?(?:id|uuid|ur[il]|isrc)|slug|key|file ?name|path|ruta|added by|añadido por", re.I
)
_OTHERS = re.compile(
    r"(?:autora?|author|[aá]lbum|g[eé]nero|genre|grupo|group|categor[ií]a|category|tipo|type|label|etiqueta"
    r"|pregunta|question|respuesta|answer|palabra|word|definici[oó]n|definition|descripci[oó]n|description"
    r"|nota|note|comentario|comment|pista|clue|item|elemento|concepto|término|term|imagen|image)(?:e?s)?"
    r"|col(?:umna?)? ?\d+",
    re.I,
)
_ALONE = re.compile(
    r"canci[oó]n(?:es)?|(?:t[ií]tulo|title|song|track|palabra|word|nombre|name|artista?)s?", re.I
)


def heads_a_list(cell: str) -> bool:
    """Whether a list's first line, with nothing beside it, is more likely its header than a phrase."""
    return bool(_ALONE.fullmatch(cell))


def is_heading(cell: str) -> bool:
    return any(each.fullmatch(cell) for each in (PHRASES, TITLES, ARTISTS, IDS, _OTHERS))
