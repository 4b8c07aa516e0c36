"""What browser tests do to a page, in the player's terms."""

import json
import re

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.support.scripts import bundled

PHONE = {"width": 360, "height": 740}
SHORT_PHONE = {"width": 390, "height": 664}
DESKTOP = {"width": 1280, "height": 800}

_VIOLATIONS = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .flatMap(({id, nodes}) => nodes.map(node => `${id} at ${node.html}: ${node.failureSummary}`))"""


def cells(page):
    return page.locator("button[data-cell]")


def marks_shown(page):
    return [int(mark) for mark in cells(page).evaluate_all("all => all.map(cell => cell.dataset.mark)")]


def stored_card(page):
    """In one step, since a card changes its key when it registers."""
    return json.loads(page.evaluate("localStorage[`evbingo.card.${localStorage['evbingo.currentCardId']}`]"))


def registered(page):
    """Waits until the card has its serial, and returns it as stored."""
    expect(page.locator("#serial")).to_have_text(re.compile(r"N\.º \w{4}-\w{4}"))
    return stored_card(page)


def open_game(page):
    page.goto("/")
    return registered(page)


def mark_all(page):
    """The last takes a real tap, which also shows that nothing covers the card."""
    unmarked = page.locator("button[data-cell][data-mark='0']")
    unmarked.evaluate_all("all => all.slice(0, -1).forEach(cell => cell.click())")
    unmarked.click()
    expect(page.locator("#diploma")).to_be_visible()


def cut_api(page):
    page.context.tolerate_failed_requests = True
    page.context.route("**/api/**", lambda route: route.abort())


def restore_api(page):
    page.context.unroute("**/api/**")


def hold(page, pattern):
    """Keeps the matching requests waiting. Returns their routes, which the test may let go or cut."""
    held = []
    page.context.tolerate_failed_requests = True
    page.route(pattern, lambda route: held.append(route))
    return held


def let_go(page, held, pattern):
    for route in held:
        route.continue_()
    page.unroute(pattern)


def link_to(card):
    """As the page writes it: one secret in 32 ends in a character that chat apps would leave out."""
    ending = "&fin" if card["secret"].endswith(("-", "_")) else ""
    return f"/#card={card['id']}&k={card['secret']}{ending}"


def until_playing(page, card):
    eventually(page, lambda: page.evaluate("localStorage['evbingo.currentCardId']") == card["id"])


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name).click()


def name_diploma(page, nick):
    page.locator("#nick").fill(nick)
    page.locator("#nick").press("Enter")
    expect(page.locator("#diploma-picture")).to_have_attribute("alt", re.compile(f"para {re.escape(nick)}$"))


def diploma_option(page, name):
    """One of the links and buttons under the diploma's «Más opciones», which it opens if need be."""
    more = page.get_by_role("button", name="Más opciones")
    if more.get_attribute("aria-expanded") == "false":
        more.press("Enter")
    return page.locator("#diploma-more").get_by_text(name, exact=True)


def unfold(page, *summaries):
    for summary in summaries:
        page.locator("summary", has_text=summary).press("Enter")


def save_with_email(page, newsletter=False):
    page.get_by_role("button", name="Guardar mi cartón").click()
    unfold(page, "por correo")
    page.get_by_label("Tu correo (opcional)").fill("ana@example.com")
    if newsletter:
        expect(page.get_by_role("checkbox")).not_to_be_checked()
        page.get_by_role("checkbox").check()
    page.get_by_role("button", name="Guardar mi correo").click()
    expect(page.locator("#email-status")).to_contain_text("Guardado ana@example.com")


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value.path().read_bytes()


def eventually(page, condition):
    """For what only the server can tell. Waits through the page, so that its routes keep being served."""
    for _ in range(400):
        if result := condition():
            return result
        page.wait_for_timeout(50)
    raise AssertionError("The condition never held")


def until_kept_offline(page):
    kept = "async () => !!navigator.serviceWorker.controller && !!await caches.match(location.pathname)"
    eventually(page, lambda: page.evaluate(kept))


def first_visit_weights(page):
    """Compressed bytes: what marking a cell needs, but for fonts; and all that a first visit fetches."""
    later = re.compile(r"\.later-\w+\.js|\.later\.css")
    fetched = "performance.getEntries().filter(each => each.initiatorType).map(each => each.name)"
    held = hold(page, later)
    page.goto("/", wait_until="commit")
    registered(page)
    cells(page).first.click()
    assert marks_shown(page)[0] == 1
    loaded = page.evaluate(fetched)
    let_go(page, held, later)
    until_kept_offline(page)
    kept = page.evaluate(
        "async () => (await (await caches.open((await caches.keys())[0])).keys()).map(r => r.url)"
    )
    sizes = {
        url: int(page.request.get(url, headers={"Accept-Encoding": "gzip"}).headers["content-length"])
        for url in {*loaded, *kept, "/sw.js", "/manifest.webmanifest"}
    }
    return sum(sizes[url] for url in set(loaded) if not url.endswith(".woff2")), sum(sizes.values())


def layout_shifts(page):
    """The score of all that has moved by itself since the page was opened, as Lighthouse adds it up."""
    return page.evaluate("""async () => {
        await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
        const observer = new PerformanceObserver(() => {});
        observer.observe({type: 'layout-shift', buffered: true});
        return observer.takeRecords().reduce((sum, each) => sum + (each.hadRecentInput ? 0 : each.value), 0);
    }""")


def run_module(page, module, function, argument=None):
    """Evaluates `function(module, argument)` with a module of theme/src."""
    code = bundled(f'export * from "./{module}";')
    return page.evaluate(f"argument => {{ {code}; return ({function})(entry, argument); }}", argument)


def assert_accessible(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    assert page.evaluate(_VIOLATIONS) == []


def assert_fits_when_enlarged(page):
    """320 px wide with text at 200%: no sideways scroll, in the page or in an open dialog."""
    size = page.viewport_size
    page.set_viewport_size({"width": 320, "height": 640})
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    overflow = """[document.documentElement, ...document.querySelectorAll('dialog[open]')]
        .map(box => box.scrollWidth - box.clientWidth)"""
    assert set(page.evaluate(overflow)) == {0}
    page.evaluate("document.documentElement.style.fontSize = ''")
    page.set_viewport_size(size)
