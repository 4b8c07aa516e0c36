"""Finds Chromium on PATH or else installs Playwright's. `make test` runs this first."""

import shutil
import subprocess
import sys

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def on_path():
    return next(filter(None, map(shutil.which, NAMES)), None)


def launch(playwright, *flags):
    return playwright.chromium.launch(executable_path=on_path(), args=["--disable-quic", *flags])


if __name__ == "__main__":
    install = [sys.executable, "-m", "playwright", "install", "chromium"]
    if not on_path() and subprocess.run(install).returncode:
        sys.exit("The browser tests need Chromium. Install it with your package manager and try again.")
