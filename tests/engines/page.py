"""A page in either engine. Each step waits until it can be taken, as Playwright's do."""

import os
import time
from pathlib import Path

from selenium.common import exceptions
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

PHONE, DESKTOP = (375, 667), (1280, 800)
PATIENCE = 45
PNG_END = b"IEND\xaeB`\x82"
NOT_YET = (
    AssertionError,
    FileNotFoundError,
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.JavascriptException,  # The page was left while the script ran.
    exceptions.StaleElementReferenceException,
)
SHOWN = """
    const [selector, text] = arguments;
    const words = (element) => element.textContent.replace(/\\s+/g, " ");
    const all = [...document.querySelectorAll(selector)].filter((each) => each.getClientRects().length);
    return [all.find((each) => words(each).includes(text) && !each.disabled), all.map(words)];
"""
FITS = """
    const boxes = [document.documentElement, ...document.querySelectorAll("dialog[open]")];
    return boxes.every((box) => box.scrollWidth <= box.clientWidth);
"""
SETTLED = """
    const isBrief = (each) => each.playState === "running" && each.effect.getComputedTiming().endTime < 5000;
    return document.fonts.status === "loaded" && !document.getAnimations().some(isBrief);
"""


def eventually(attempt):
    """The first true thing that `attempt` returns."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            result = attempt()
            assert result, "The condition never held"
            return result
        except NOT_YET:
            if time.monotonic() > deadline:
                raise
        time.sleep(0.05)


class Page:
    def __init__(self, driver, engine, site_url, downloads):
        self.driver, self.engine, self.site_url, self.downloads = driver, engine, site_url, downloads
        self.run = driver.execute_script
        self.resize(PHONE)

    def goto(self, link):
        self.driver.get(self.site_url + link.removeprefix(self.site_url))

    def resize(self, size):
        width, height = self.size = size
        if self.engine == "firefox":
            viewport = {"width": width, "height": height}
            self.driver.browsing_context.set_viewport(
                context=self.driver.current_window_handle, viewport=viewport
            )
        else:
            self.driver.set_window_size(width, height)
        eventually(lambda: self.run("return [innerWidth, innerHeight]") == [width, height])

    def shows(self, selector, text=""):
        """The first such element that is on show, is enabled and has that text."""
        return eventually(lambda: self._find(selector, text))

    def lacks(self, selector):
        eventually(lambda: not self._shown(selector)[1])

    def click(self, selector, text=""):
        def attempt():
            element = self._find(selector, text)
            self.settle()
            self.run("arguments[0].scrollIntoView({block: 'center'})", element)
            element.click()
            return True

        eventually(attempt)

    def press(self, name):
        """By keyboard, so that two buttons in one place are no double tap."""
        self.type("button, a", "\n", name)

    def type(self, selector, keys, text=""):
        keys = keys.replace("\n", Keys.ENTER)
        eventually(lambda: self._find(selector, text).send_keys(keys) or True)

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def downloaded(self, pattern, ending):
        """The file, once its last bytes are in."""
        path = eventually(lambda: next(self.downloads.glob(pattern), None))
        eventually(lambda: path.read_bytes().rstrip().endswith(ending))
        return path.read_bytes()

    def looks_right(self, name):
        """Nothing scrolls sideways, on a phone or a desktop. SCREENSHOTS names a folder for pictures."""
        for size in (PHONE if self.size == DESKTOP else DESKTOP, self.size):
            self.resize(size)
            eventually(lambda: self.run(FITS))
            if folder := os.environ.get("SCREENSHOTS"):
                self.settle()
                Path(folder).mkdir(parents=True, exist_ok=True)
                self.driver.save_screenshot(f"{folder}/{name}-{size[0]}-{self.engine}.png")

    def settle(self):
        eventually(lambda: self.run(SETTLED))

    def _find(self, selector, text):
        element, texts = self._shown(selector, text)
        assert element, f"No {selector} is ready with {text!r}. Those on show say {texts}"
        return element

    def _shown(self, selector, text=""):
        return eventually(lambda: self.run(SHOWN, selector, text))  # Between two pages it gives nothing.
