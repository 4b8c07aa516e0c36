"""`bingo build`"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from bingo.settings import LOCAL_URL, Settings


def register(add_parser: Callable[..., ArgumentParser]) -> None:
    parser = add_parser("build", help="build the static site")
    parser.add_argument("--output", type=Path, required=True, metavar="DIR", help="where to write it")
    parser.set_defaults(run=run)


def run(arguments: Namespace, settings: Settings) -> None:
    from bingo.site.build import build_site  # Pelican is slow to import.

    build_site(arguments.output, settings.site_url or LOCAL_URL)
    if not settings.site_url:
        print(f"BINGO_SITE_URL is not set, so link previews point at {LOCAL_URL}.", file=sys.stderr)
    print(f"Built the site in {arguments.output}")
