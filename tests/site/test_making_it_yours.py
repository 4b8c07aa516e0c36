"""What an owner changes in content/, and what happens when they get it wrong."""

import json
import re
import shutil

import pytest

from bingo.errors import SetupError
from bingo.paths import CONTENT, PROJECT
from bingo.site.content import load_site
from tests.support.formats import SNAPSHOTS
from tests.support.paper import open_pdf, text_on
from tests.support.process import bingo, serving
from tests.support.world import full_marks

CONTROLLER = '[controller]\nname = "Peña"\ntax_id = "X"\naddress = "Aquí"\nemail = "avisos@bingo.example"\n'
NAME = 'Tómbola "Volt" & <Cía>'


def site_of(folder, text):
    (folder / "site.toml").write_text(text + "\n" + CONTROLLER, encoding="utf-8")
    return load_site(folder)


def project_with(folder, **files):
    """The environment that runs a copy of the project, with these files in its content, or without them."""
    for name in ("content", "functions", "theme"):
        shutil.copytree(
            PROJECT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__", "node_modules")
        )
    shutil.copy(PROJECT / "pelicanconf.py", folder)
    for name, text in files.items():
        path = folder / f"content/{name}.toml"
        path.write_text(text, encoding="utf-8") if text else path.unlink()
    return {"PYTHONPATH": str(folder / "functions")}


def test_handles_default_to_one_and_links_get_their_scheme(tmp_path):
    site = site_of(
        tmp_path, '[owner]\nurl = " canal.example/@yo "\n[social]\nhandle = "@yo"\nx = "@otra"\nyoutube = ""'
    )
    assert (site.name, site.owner.url) == ("El Bingo del Cargador", "https://canal.example/@yo")
    assert (site.social.x, site.social.bluesky, site.social.youtube) == ("@otra", "@yo", "")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('[social]\nyoutube = "@yo"', "[social] youtube is not a web address"),
        ('[social]\n[owner]\nurl = "javascript:alert(1)"', "[owner] url is not a web address"),
        ('[social]\n[owner]\nurl = "ftp://canal.example"', "[owner] url is not a web address"),
        ('[social]\n[owner]\nurl = "yo@canal.example"', "[owner] url is not a web address"),
        ('[social]\n[site]\nname = " "', "[site] name is blank"),
        (f'[social]\n[site]\nname = "{"ñ" * 41}"', "[site] name is too long"),
        ('[social]\n[site]\nnombre = "Otro"', "unknown field `nombre` - at `$.site`"),
        ("[social]\nx = 7", "at `$.social.x`"),
        ("[social]\nx = “@yo”", "line 2"),
    ],
    ids=range(9),
)
def test_a_mistake_in_the_sites_settings_names_its_key(tmp_path, text, complaint):
    with pytest.raises(SetupError, match=re.escape(complaint)):
        site_of(tmp_path, text)


def test_a_mistake_in_the_wording_stops_the_build(tmp_path):
    built = bingo(
        "build", "--output", "out", cwd=tmp_path, env=project_with(tmp_path, diploma='dated = "El {día}"')
    )
    assert (built.returncode, "`dated` has {día}" in built.stderr) == (1, True)


def test_settings_from_before_the_name_and_the_wording_still_build(tmp_path):
    released = (
        '[social]\ninstagram = "https://instagram.com/yo"\nyoutube = "https://youtube.com/@yo"\n' + CONTROLLER
    )
    built = bingo(
        "build", "--output", "out", cwd=tmp_path, env=project_with(tmp_path, site=released, diploma=None)
    )
    assert built.returncode == 0, built.stderr
    assert "<title>El Bingo del Cargador</title>" in (tmp_path / "out/index.html").read_text()


def test_the_owners_name_and_credit_are_everywhere_and_ours_is_nowhere(tmp_path):
    settings = (
        f"[site]\nname = '{NAME}'\n[owner]\nname = 'La Peña'\nurl = 'canal.example'\n[social]\n{CONTROLLER}"
    )
    with serving(tmp_path, env=project_with(tmp_path, site=settings)) as server:
        _, card = server.call("POST", "/api/cards", {})
        path, key = f"/api/cards/{card['id']}", card["secret"]
        server.call("POST", f"{path}/complete", {"marks": full_marks(card), "nick": "Ana"}, key)
        server.call("PUT", f"{path}/email", {"email": "ana@example.com"}, key)
        server.call("POST", "/api/recover", {"email": "ana@example.com"})
        _, game = server.call("POST", "/api/games", {"title": "Quedada"})
        _, batch = server.call("POST", f"/api/games/{game['id']}/batches", {"count": 1}, game["secret"])
        paths = (
            "/",
            "/organizar",
            "/privacidad",
            f"/v/{card['id']}",
            f"/c/{card['id']}",
            f"/p/{game['id']}",
            "/nada",
        )
        pages = {path: server.call("GET", path)[1] for path in paths}
        sheet, pdf = (
            server.call("GET", batch[name].removeprefix(server.url))[1] for name in ("htmlUrl", "pdfUrl")
        )
        manifest = server.call("GET", "/manifest.webmanifest")[1]
        mail = server.wait_for(lambda: next(tmp_path.glob(".bingo/mail/*.eml"), None)).read_text()

    for page in pages.values():
        assert "Tómbola &#34;Volt&#34; &amp; &lt;Cía&gt;</title>" in page
        assert '<a href="https://canal.example" rel="noopener">La Peña</a>' in page
    assert all(
        "mailto:avisos@bingo.example?" in pages[path] for path in (f"/v/{card['id']}", f"/p/{game['id']}")
    )
    assert (manifest["name"], f"Subject: Tus cartones de {NAME}" in mail) == (NAME, True)
    printed = text_on(open_pdf(pdf)[0])
    assert NAME.lower() in printed.lower()
    scripts = [path.read_text() for path in (PROJECT / "theme/dist").rglob("*.js")]
    assert [
        text[:80]
        for text in (*pages.values(), *scripts, sheet, printed, mail)
        if re.search(r"(?i)bingo.{0,8} del cargador", text)
    ] == []


@pytest.mark.parametrize("snapshot", SNAPSHOTS, ids=lambda folder: folder.name)
def test_every_situation_that_a_stored_card_holds_is_still_in_the_pool(snapshot):
    held = set(re.findall(r'\\"id\\":\\"([a-z-]+)\\",\\"text', (snapshot / "local-storage.json").read_text()))
    assert held
    assert held <= {each["id"] for each in json.loads((CONTENT / "situations.json").read_text())}
