import subprocess
import sys

import pytest

from bingo.errors import SetupError
from bingo.paths import PROJECT
from bingo.site.linking import link_pages

SHARED = 'const name = "shared";\nconsole.log(name);\nexport const seen = [];\n'


def linked_in(folder, files):
    for name, code in files.items():
        for copy in ("source", "output"):
            (folder / copy / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / copy / name).write_text(code)
    link_pages(folder / "source", folder / "output")


def test_a_linked_script_does_what_its_modules_do(tmp_path):
    files = {
        "package.json": '{"type": "module"}',
        "core/shared.js": SHARED,
        "core/late.js": 'import { seen } from "./shared.js";\nexport const word = "late" + seen;\n',
        "core/left.js": """import { seen } from "./shared.js";
const name = "left";
seen.push(name);
export async function later() {
  return (await import("./late.js")).word;
}
""",
        "core/right.js": """import {
  seen,
} from "./shared.js";
function count() {
  return seen.push("right");
}
export { count };
""",
        "page/main.js": """import * as left from "../core/left.js";
import { count } from "../core/right.js";
console.log(count());
left.later().then(console.log);
""",
    }
    linked_in(tmp_path, files)
    for name in ("shared", "left", "right", "late"):
        (tmp_path / f"output/core/{name}.js").unlink()
    for copy in ("source", "output"):
        said = subprocess.check_output(["node", tmp_path / copy / "page/main.js"], text=True)
        assert said.split() == ["shared", "2", "lateleft,right"]


@pytest.mark.parametrize(
    ("code", "complaint"),
    [
        ("export let count = 0;", "export let"),
        ("export default 1;", "export default"),
        ('import "./shared.js";', 'import "./shared.js"'),
        ('import { seen as all } from "./shared.js";', "seen as all"),
        ("const one = 1;\nexport { one as two };", "one as two"),
        ('import { it } from "./other.js";', "import each other"),
        ('import { it } from "./nowhere.js";', "does not exist"),
        ("export const a = 1, b = 2;", "several exports"),
        ('export const a = f("(", /[,)]/),\n  b = 2;', "several exports"),
        ("const it = await Promise.resolve();", "await outside"),
        ("if (true) {\n  await 1;\n}", "await outside"),
        ("const text = `\nexport const a = 1;\n`;", "spans lines"),
    ],
)
def test_what_linking_would_change_is_refused(tmp_path, code, complaint):
    files = {"main.js": 'import { it } from "./other.js";\n', "other.js": f"{code}\n", "shared.js": SHARED}
    with pytest.raises(SetupError, match=complaint):
        linked_in(tmp_path, files)


def test_the_check_of_directions_names_an_import_that_points_up(tmp_path):
    files = {"js/game/page.js": 'import { it } from "../cards/store.js";\n', "js/cards/store.js": ""}
    linked_in(tmp_path, files)
    check = [sys.executable, PROJECT / ".tooling/import_directions.py", tmp_path / "source"]
    assert subprocess.run(check).returncode == 0
    (tmp_path / "source/js/cards/store.js").write_text('import { it } from "../game/page.js";\n')
    said = subprocess.run(check, capture_output=True, text=True)
    assert (said.returncode, said.stderr) == (
        1,
        "js/cards/store.js imports js/game/page.js, which is not below it.\n",
    )
