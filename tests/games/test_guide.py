"""The organisers' guide names only what /organizar shows."""

import re

from bingo.paths import THEME

GUIDE = THEME / "templates/pages/guide.html"
SCREENS = ("templates/pages/organiser.html", "src/games/**/*.ts*")


def test_each_name_in_the_guide_is_the_whole_text_of_something_on_screen():
    sources = "\n".join(path.read_text(encoding="utf-8") for each in SCREENS for path in THEME.glob(each))
    texts = {text.strip() for text in re.findall(r'(?<=[>"`])[^<>"`]+(?=[<"`])', sources)}
    shown = {re.sub(r"\$?\{.*?\}", "…", text) for text in texts}
    names = re.findall(r"<kbd>(\w.*?)</kbd>", GUIDE.read_text(encoding="utf-8"))
    quoted = {re.sub("<var>.*?</var>", "…", name) for name in names}
    assert {"Sacar bola", "Entregar …"} <= quoted
    assert quoted - shown == set()
