"""Starts Firefox or WebKit with an empty profile, and with a proxy for whatever isn't 127.0.0.1."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver

os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")  # Should Selenium's own manager ever run.

SYSTEM_PYTHON = "/usr/bin/python3"  # The one that Debian's bindings are for.
WEBKIT_WINDOW = Path(__file__).with_name("webkit_window.py")
NO_PRINTER_OR_GPU = {"GTK_PRINT_BACKENDS": "file", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.fail(
        f"{names[0]} is not on PATH. docs/browsers.md says what to install.", pytrace=False
    )


def environment(folder, **more):
    """A home of its own, and no way to the desktop of whoever runs the tests."""
    no_buses = dict.fromkeys(("DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS"), "disabled:")
    return {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8"} | no_buses | more


@contextmanager
def firefox(folder, downloads, proxy):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.enable_bidi = True  # For a viewport narrower than any window.
    options.preferences.update(
        {
            "intl.accept_languages": "es-ES",
            "browser.download.folderList": 2,
            "browser.download.dir": str(downloads),
            "browser.download.alwaysOpenPanel": False,
            "ui.useOverlayScrollbars": 1,
            "network.proxy.type": 1,
            "network.proxy.http": "127.0.0.1",
            "network.proxy.http_port": proxy.port,
            "network.proxy.ssl": "127.0.0.1",
            "network.proxy.ssl_port": proxy.port,
            "network.proxy.no_proxies_on": "127.0.0.1",
            "network.proxy.allow_hijacking_localhost": True,
            # These would go round the proxy.
            "network.proxy.allow_bypass": False,
            "network.proxy.failover_direct": False,
            "network.dns.disabled": True,
            "network.trr.mode": 5,
            "network.captive-portal-service.enabled": False,
            "network.connectivity-service.enabled": False,
        }
    )
    service = webdriver.FirefoxService(
        program("geckodriver"), env=environment(folder), log_output=str(folder / "driver.log")
    )
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit(folder, downloads, proxy):
    bindings = [program(SYSTEM_PYTHON), "-c", "import gi; gi.require_version('WebKit2', '4.1')"]
    if subprocess.run(bindings).returncode:
        pytest.fail("WebKit's bindings are missing. docs/browsers.md says what to install.", pytrace=False)
    options = webdriver.WebKitGTKOptions()
    options.set_capability("browserName", "WebKit")
    options.binary_location = SYSTEM_PYTHON
    options.arguments.extend([str(WEBKIT_WINDOW), str(downloads), f"http://127.0.0.1:{proxy.port}"])
    with virtual_screen() as display:
        env = environment(folder, DISPLAY=display) | NO_PRINTER_OR_GPU
        service = webdriver.WebKitGTKService(
            program("WebKitWebDriver"), env=env, log_output=str(folder / "driver.log")
        )
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver


@contextmanager
def virtual_screen():
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1920x1200x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


ENGINES = {"firefox": firefox, "webkit": webkit}
