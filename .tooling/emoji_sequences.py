# /// script
# dependencies = ["fonttools[woff]"]
# ///
"""Gives each joined emoji of theme/fonts/NotoEmoji.ttf a private code point, and lists them beside it.

A font joins a flag, a keycap or an astronaut by a ligature, which takes a shaping engine to follow. Pillow
on Lambda has none and nor has our PDF, but both can draw a code point. It also packs the font for the page
of cards, so that browsers print the same pictures.

Run it after replacing the font: `.tools/bin/uv run .tooling/emoji_sequences.py`.
"""

import json
import re
from pathlib import Path

from fontTools.ttLib import TTFont

FONT = Path(__file__).parents[1] / "theme/fonts/NotoEmoji.ttf"
FIRST = 0x100000  # The last plane, which is all private use.
SKIN_TONE = re.compile("[\U0001f3fb-\U0001f3ff]")  # In one ink, each tone is the same picture.


def main() -> None:
    font = TTFont(FONT, recalcTimestamp=False)
    characters = {glyph: chr(code) for code, glyph in font.getBestCmap().items() if code < FIRST}
    [ligatures] = font["GSUB"].table.LookupList.Lookup[0].SubTable
    glyphs = {}
    for first, endings in getattr(ligatures, "ExtSubTable", ligatures).ligatures.items():
        for ending in endings:
            parts = [characters.get(part) for part in (first, *ending.Component)]
            if all(parts) and not SKIN_TONE.search(sequence := "".join(parts)):
                glyphs[sequence] = ending.LigGlyph
    codes = {sequence: FIRST + index for index, sequence in enumerate(sorted(glyphs))}
    for table in font["cmap"].tables:
        if table.format == 12:
            table.cmap.update({code: glyphs[sequence] for sequence, code in codes.items()})
    font.save(FONT)
    font.flavor = "woff2"
    font.save(FONT.parents[1] / "static/fonts/noto-emoji.woff2")
    listed = json.dumps(codes, ensure_ascii=False, indent=0)
    FONT.with_suffix(".json").write_text(f"{listed}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
