"""Finds Chromium on PATH, or else installs one. `make test` runs this first."""

import os
import shutil
import subprocess
import sys

# The headless shell opens a page in half the time, since it draws no window.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def on_path():
    return next(filter(None, map(shutil.which, NAMES)), None)


def launch(playwright, *flags):
    return playwright.chromium.launch(executable_path=on_path(), args=["--disable-quic", *flags])


def _from_playwright():
    return subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"]).returncode == 0


def _from_apt():
    """Only as root, as in a container: on anybody's own machine, installing packages is their decision."""
    if not shutil.which("apt-get") or os.geteuid() != 0:
        return False
    print("Installing Chromium with apt-get.", flush=True)
    command = "apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium"
    return subprocess.run(command, shell=True).returncode == 0


if __name__ == "__main__" and not (on_path() or _from_playwright() or _from_apt()):
    sys.exit("The browser tests need Chromium. Install it with your package manager and try again.")
