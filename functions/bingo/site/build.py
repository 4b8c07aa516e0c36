"""Builds the static site with Pelican."""

import logging
import shutil
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

from pelican import Pelican
from pelican.settings import read_settings

from bingo.errors import SetupError
from bingo.paths import PROJECT
from bingo.site.assets import static_files, static_folder
from bingo.site.offline import write_service_worker
from bingo.site.templating import template_globals


class _Stop(logging.Handler):
    """Pelican logs a page that it can't read and carries on without it."""

    def emit(self, record: logging.LogRecord) -> None:
        raise SetupError(f"The site did not build: {' '.join(record.getMessage().split())}")


def build_site(output: Path, site_url: str) -> None:
    """Writes into `output`, and leaves alone whatever else is there."""
    settings = read_settings(str(PROJECT / "pelicanconf.py"), override={"OUTPUT_PATH": str(output.resolve())})
    settings["JINJA_GLOBALS"] |= template_globals(site_url)
    stop = _Stop(logging.ERROR)
    logging.getLogger("pelican").addHandler(stop)
    try:
        with redirect_stdout(StringIO()):  # Its summary counts blog articles.
            Pelican(settings).run()
    finally:
        logging.getLogger("pelican").removeHandler(stop)
    for name, source in static_files().items():
        copy = output / static_folder() / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, copy)
    pages = {
        f"/{page.parent.relative_to(output).as_posix()}".rstrip("."): page.read_text(encoding="utf-8")
        for page in (output / "index.html", *output.glob("*/index.html"))
    }
    write_service_worker(output, pages)
