"""Lists that were kept in something else: a JSON file, a playlist, a Markdown document."""

import json
import re
from itertools import islice, pairwise
from urllib.parse import unquote

from bingo.errors import Refusal
from bingo.lists.headings import PHRASES
from bingo.lists.reading import Line, Reading, most
from bingo.lists.table import MAX_CELLS, MEDIA_FILE, Row, Table

_MAX_BRACKETS = 100_000  # Each costs about 100 bytes once it is parsed.
# A chat's code fence, a comment, a program's `const list =` and `;`, and a comma after the last item.
_AROUND_JSON = re.compile(
    r"^[ \t]*+(?:```|//).*+|^[\w. ]{1,60}+= *+(?=[\[{])|;\s*+\Z|,(?=\s*+\][\s`};]*+\Z)", re.M
)
_COMMENT = re.compile(r" *+(?:#{1,6}(?: |$)|// |<!--.*-->$)")
_UNDERLINE = re.compile(r" *+(?:={3,}+|-{3,}+)")
_TRACK_TITLE = re.compile(r'#EXTINF:(?:[^,"]++|"[^"]*+")*+,(.*)|Title\d+=(.*)', re.I)
_TRACK_FILE = re.compile(r"(?:File\d+=|(?!#|\w+=|\[playlist\]))(.+)", re.I)
_DELIMITER = re.compile(r"[\t;|]|,(?! )")

# How each starts, or for YAML, a line with two fields of one record under it or beside it.
_UNREADABLE = {
    "XML o HTML": r"\A\s*+<(?:\?xml|!doctype|html|table|[ou]l\b)",
    "JSON con algún error, o código": r"""\A\s*+(?:[\w. ]{1,60}+= *+)?(?:\[\s*+[{\['"]|\{\s*+(?:"|\w++:))""",
    "YAML": r"^(?: *+- [a-z_]++: .*+| *+[\w-]++:)\n ++[a-z_]++: .*+\n(?: ++| *+- )[a-z_]++: ",
}


def json_table(text: str) -> Table | None:
    """An array's items, or an object's values. Records make a table, with their keys as its header."""
    if text.count("[") + text.count("{") > _MAX_BRACKETS:
        return None
    try:
        found = json.loads(_AROUND_JSON.sub("", text), strict=False, parse_int=str, parse_float=str)
    except (ValueError, RecursionError):
        return None
    while isinstance(found, dict):
        inner = [value for value in found.values() if isinstance(value, list | dict)]
        arrays = [value for value in inner if isinstance(value, list)]
        found = inner[0] if len(inner) == 1 else arrays or inner or list(found.values())
    if not isinstance(found, list):
        return None
    flat = (each for item in found for each in (item if isinstance(item, list) else [item]))
    items = list(islice((each for each in flat if each and isinstance(each, str | dict)), MAX_CELLS + 1))
    keys: dict[str, int] = {}
    rows = []
    for number, item in enumerate(items, 1):
        cells = {keys.setdefault(key, len(keys)): cell for key, cell in _fields(item).items()}
        rows.append(Row(number, number, len(cells), cells))
    return Table(rows, {column: _as_cell(key) for key, column in keys.items()}, is_literal=True)


def _fields(item: str | dict[str, object]) -> dict[str, str]:
    """A record that names its phrase is that phrase alone."""
    if isinstance(item, str):
        return {"": item}
    texts = {key: text for key, value in islice(item.items(), 100) if (text := _as_cell(value))}
    return next(({"": texts[key]} for key in texts if PHRASES.fullmatch(key)), texts)


def _as_cell(value: object) -> str:
    """A song may have several artists, and each may be a record with a name. Half characters become «?»."""
    values = value if isinstance(value, list) else [value]
    names = (each.get("name") if isinstance(each, dict) else each for each in values)
    return ", ".join(name for name in names if isinstance(name, str)).encode(errors="replace").decode()


def refuse_other_syntax(text: str) -> None:
    for kind, pattern in _UNREADABLE.items():
        if re.search(pattern, text[:10_000], re.M | (re.I if kind != "YAML" else 0)):
            raise Refusal(
                "invalid", f"Parece {kind}, y no se puede leer. Pon solo las frases, una por línea."
            )


def read_playlist(reading: Reading) -> bool:
    """An M3U or PLS file, or bare paths. A track with no title is known by its file's name."""
    lines = reading.lines
    paths = sum(bool(MEDIA_FILE.search(line.text)) and not _DELIMITER.search(line.text) for line in lines)
    is_declared = any(
        line.text.upper().startswith(("#EXTM3U", "#EXTINF", "[PLAYLIST]")) for line in lines[:3]
    )
    if not (is_declared or most(paths, sum(not line.text.startswith("#") for line in lines))):
        return False
    tracks: list[Line] = []
    awaits_file = False  # M3U has a track's title before its file, and PLS after it.
    for number, text in lines:
        if (title := _TRACK_TITLE.match(text)) and (name := (title[1] or title[2] or "").strip()):
            if title[2] and tracks:
                tracks.pop()
            tracks.append(Line(number, name))
            awaits_file = bool(title[1])
        elif file := _TRACK_FILE.match(text):
            if not awaits_file:
                tracks.append(Line(number, _name_of(file[1])))
            awaits_file = False
    reading.lines = tracks
    reading.notes.append("Parece una lista de reproducción o de archivos: se queda el nombre de cada uno.")
    return True


def _name_of(path: str) -> str:
    if not (extension := MEDIA_FILE.search(path)):
        return path
    stem = path[: extension.start()].replace("\\", "/").rpartition("/")[2]
    return unquote(stem) if "://" in path else stem


def drop_headings(reading: Reading) -> None:
    """Markdown's headings, and comments. A hashtag has no space after its sign, and stays."""
    headings = [line for line in reading.lines if _COMMENT.match(line.text)]
    for index, (line, below) in enumerate(pairwise(reading.lines)):
        # Dashes further down are more often a rule between two groups of phrases.
        underlined = below.number == line.number + 1 and _UNDERLINE.fullmatch(below.text)
        if underlined and (index == 0 or "=" in below.text) and not _COMMENT.match(line.text):
            headings.append(line)
    reading.drop(sorted(headings), "un título o un comentario", "títulos o comentarios")
