import json
import re

import pytest

from bingo.errors import SetupError
from bingo.site.content import load_pool
from tests.support.process import bingo

POOL = [{"id": f"s{number}", "text": f"Situación {number}"} for number in range(12)]


def test_the_pool_has_40_situations_and_a_third_can_be_caused():
    pool = [situation for situation in load_pool() if not situation.retired]
    assert len(pool) >= 40
    assert sum(situation.causable for situation in pool) >= len(pool) / 3


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ('[\n{"id": "a",}]', "bad JSON at line 2"),
        (json.dumps([*POOL, {"id": "s3", "text": "Otra"}]), "entry 13 ('s3') repeats the id of entry 4"),
        (
            json.dumps([*POOL, {"id": "x", "text": " SITUACIÓN  3"}]),
            "entry 13 ('x') repeats the text of entry 4",
        ),
        (json.dumps([*POOL, {"id": "x", "text": "ñ" * 71}]), "entry 13 ('x') is too long"),
        (json.dumps([*POOL, {"id": "x", "text": " "}]), "entry 13 ('x') has no text"),
        (json.dumps([*POOL, {"id": "x", "text": "Dos\nlíneas"}]), "entry 13 ('x') holds a control character"),
        (
            json.dumps([*POOL, {"id": "x", "text": "a", "retierd": True}]),
            "entry 13 ('x'): Object contains unknown",
        ),
        (json.dumps([*POOL[1:], POOL[0] | {"retired": True}]), "too few situations: 11"),
        ("{}", "must be a JSON list"),
    ],
    ids=range(9),
)
def test_a_broken_pool_is_refused_by_entry(tmp_path, content, complaint):
    (tmp_path / "situations.json").write_text(content, encoding="utf-8-sig")
    with pytest.raises(SetupError, match=re.escape(complaint)):
        load_pool(tmp_path)


def test_the_build_has_the_pages_and_every_file_that_they_name(tmp_path):
    (tmp_path / "mine.txt").write_text("kept")
    assert bingo("build", "--output", tmp_path, cwd=tmp_path).returncode == 0
    pool = [{"id": each.id, "text": each.text} for each in load_pool() if not each.retired]
    assert json.loads((tmp_path / "situations.json").read_text()) == pool
    assert all(each["text"] in (tmp_path / "situaciones/index.html").read_text() for each in pool)
    assert "Aquí no hay nada" in (tmp_path / "404.html").read_text()
    named = {
        name
        for page in tmp_path.rglob("*.html")
        for name in re.findall(r'"/(static/[^"]+)', page.read_text())
    }
    assert named
    assert [name for name in named | {"mine.txt"} if not (tmp_path / name).is_file()] == []
