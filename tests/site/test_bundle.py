"""The bundle of scripts and styles: when it is built, and what holds its sources in order."""

import json
import shutil
import subprocess

import pytest

from bingo.paths import PROJECT, THEME
from bingo.site.assets import page_bundle, static_files


@pytest.mark.parametrize(
    ("edited", "rebuilds"),
    [
        ("content/situations.json", False),
        ("content/site.toml", False),
        ("theme/templates/base.html", False),
        ("theme/src/shared/api.ts", True),
        ("theme/src/shared/base.css", True),
        ("theme/src/shared", True),  # As when a file in it is deleted.
        ("theme/package-lock.json", True),
        ("functions/bingo/definitions.json", True),
    ],
)
def test_make_rebuilds_the_bundle_only_for_its_own_sources(edited, rebuilds):
    assert (PROJECT / edited).exists()
    asked = subprocess.run(["make", "--question", "--what-if", edited, "scripts"], cwd=PROJECT)
    assert asked.returncode == int(rebuilds)


def test_the_lock_file_leaves_the_registry_to_whoever_installs():
    packages = json.loads((THEME / "package-lock.json").read_text())["packages"]
    assert [name for name, each in packages.items() if name and "integrity" not in each] == []
    assert [name for name, each in packages.items() if "resolved" in each] == []


def test_the_dialogs_styles_are_not_in_the_first_screens_stylesheet():
    bundle = page_bundle("cards/solo")
    first, later = (static_files()[name].read_text() for name in (bundle.styles, bundle.later_styles))
    assert ("#own-group" in first, "#own-group" in later) == (False, True)


def test_the_bundled_libraries_licences_are_served():
    assert "Permission is hereby granted" in static_files()["licences.txt"].read_text().partition("uqr")[2]


@pytest.mark.parametrize(
    ("module", "imported", "is_allowed"),
    [
        ("groups/panel.ts", "../cards/store", True),
        ("cards/solo/later.ts", "../../groups/panel", True),
        ("cards/store.ts", "../groups/panel", False),
        ("groups/panel.ts", "../cards/solo/later", False),
        ("games/calling/board.ts", "../../cards/store", False),
        ("shared/api.ts", "../games/state", False),
    ],
)
def test_the_linter_holds_the_parts_to_one_direction_of_imports(tmp_path, module, imported, is_allowed):
    shutil.copy(THEME / "biome.json", tmp_path)
    (tmp_path / "src" / module).parent.mkdir(parents=True)
    (tmp_path / "src" / module).write_text(f'import {{ it }} from "{imported}";\nit();\n')
    linted = subprocess.run([THEME / "node_modules/.bin/biome", "lint"], cwd=tmp_path, capture_output=True)
    assert (linted.returncode == 0, b"noRestrictedImports" not in linted.stderr) == (is_allowed, is_allowed)
