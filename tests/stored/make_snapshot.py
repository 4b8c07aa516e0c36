"""Makes a snapshot of the format that is written today: `python -m tests.stored.make_snapshot FOLDER`.

It plays through the API and in a browser, and keeps what the server and the browser have stored.
"""

import json
import os
import re
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from bingo.barometer.rules import MIN_CARDS
from bingo.store import fingerprint
from bingo.store.data_folder import DataFolder
from bingo.store.migrations.full_pass import migrate
from tests.support import barometer, browser, chromium, desk, group_pages, groups, mail
from tests.support.games import Organiser, phrases, squares
from tests.support.guests import Guest
from tests.support.host import Host
from tests.support.world import SECRET, World, filled, ok

ADDRESS, PASSWORD = "ana@example.com", "enchufe"


def make_snapshot(folder, host, page):
    """`page` is on a device that has never opened the site."""
    with TemporaryDirectory() as data, closing(DataFolder(Path(data)).open_table()) as table:
        world = host.world = World(table, host.url, host.site)
        fingerprint.stamp(world.ctx.store, world.ctx.keys.fingerprint)
        migrate(table, world.ctx.keys)
        asked = []  # Each a path, and the secret that reads it.
        held = play_cards(world, asked)
        held["diplomas"] |= play_ninety_balls(world, asked)
        held |= prepare_game(world, asked)
        count_marks(world, asked)
        held["inTheBrowser"] = play_in_browser(page, world, held)
        stored = page.evaluate("Object.fromEntries(Object.entries(localStorage).sort())")
        held |= {"madeAt": world.clock().isoformat(), "serverSecret": SECRET}
        held["replies"] = [
            {"path": path, "secret": secret, "reply": ok(world.get(path, secret=secret))}
            for path, secret in asked
        ]
        folder.mkdir()
        table.copy_to(folder / "bingo.sqlite3")
        export = [sys.executable, "-m", "bingo", "admin", "--data", data, "export"]
        exported = subprocess.check_output(export, env=os.environ | {"BINGO_SECRET": SECRET})
    (folder / "export.jsonl").write_bytes(exported)
    for name, value in (("held.json", held), ("local-storage.json", stored)):
        (folder / name).write_text(json.dumps(value, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")


def play_cards(world, asked):
    """A group in its second race, with a resting owner, and a winner who has taken a new card."""
    world.clock.advance(days=-45)
    group, owner = groups.founded(world, name=group_pages.NAME, password=PASSWORD)
    winner = groups.joined(world, group, alias="Bego", password=PASSWORD)
    ok(mail.link_email(world, winner, ADDRESS, newsletter=True), 204)
    world.clock.advance(days=20)
    ok(world.complete(winner, nick="Begoña Agüero ⚡", feminine=True))
    ok(groups.start_race(world, group, owner), 201)
    world.clock.advance(days=25)
    playing = groups.new_card(world, group, winner, alias="Bego")
    ok(world.mark(playing, {filled(playing)[0]: 2}))
    playing |= ok(world.replace_key(playing))

    outbox = mail.outbox_of(world)
    mail.recover(world, ADDRESS)
    asked += [(f"/api/cards/{card['id']}?expired=true", card["secret"]) for card in (owner, winner, playing)]
    asked += [(f"/api/groups/{group['id']}", None)]
    asked += [(f"/api/groups/{group['id']}/standings?card={playing['id']}", playing["secret"])]
    return {
        "diplomas": {f"/v/{winner['id']}": "Begoña Agüero ⚡"},
        "group": {"id": group["id"], "name": group["name"], "password": PASSWORD},
        "mail": {
            "address": ADDRESS,
            "cardLink": browser.link_to(winner),
            "leavingLink": re.search(r"/baja/[\w-]+", outbox[0].text)[0],
        },
    }


def play_ninety_balls(world, asked):
    """Sold ranges, guests of each kind, a handed prize, a second round and a replaced key."""
    organiser = Organiser(world, title="Fiestas de agosto", shape="3x9", phones=6)
    card = organiser.cards(12)[2]
    ok(organiser.send("PATCH", "", {"handedOut": [[card["serial"], card["serial"] + 4]], "delay": 20}))
    vetted, unvetted, voided = (Guest(organiser, name) for name in ("Paqui", "Sin revisar", "De más"))
    ok(organiser.send("POST", "/tickets/void", {"serials": [voided.serial]}), 204)
    ok(organiser.call(list(dict.fromkeys(squares(card) + squares(vetted.card) + squares(unvetted.card)))))
    ok(organiser.check(card, player="María-José O'Neill"))
    ok(organiser.check(vetted.card, vetted=True))
    ok(unvetted.shout("bingo"))
    ok(organiser.award("bingo", [card["serial"]], name="Un jamón"))
    diploma = ok(organiser.diploma(card, "María-José O'Neill"))
    world.clock.advance(minutes=5)
    organiser.next_round()
    keys = ok(organiser.send("POST", "/key", {"requestId": "sixteen or longer"}))

    asked += [(organiser.path, secret) for secret in (keys["secret"], keys["helperSecret"], None)]
    asked += [(f"{organiser.path}/tickets", keys["secret"]), (f"{organiser.path}/live", None)]
    asked += [(guest.path, guest.secret) for guest in (vetted, unvetted)]
    return {f"/v/{diploma['id']}": "María-José O'Neill"}


def prepare_game(world, asked):
    """The game that the browser has open, which plays for a figure too."""
    prizes = {"prizes": ["line", "figure", "bingo"], "figure": [0, 3, 12, 15]}
    organiser = Organiser(world, shape="4x4", situations=phrases(40), phones=3, **prizes)
    batch = organiser.batch(4)
    asked += [(organiser.path, organiser.secret)]
    return {
        "game": {"id": organiser.id, "secret": organiser.secret},
        "printOut": batch["pdfUrl"].removeprefix(world.ctx.site_url),
        "printedCards": batch["cards"],
    }


def count_marks(world, asked):
    barometer.seed(world, 3 * MIN_CARDS)
    month = barometer.work_out(world).month
    asked += [("/api/barometer", None), (f"/api/barometer?month={month}", None)]


def play_in_browser(page, world, held):
    """A diploma, a seat and a ticket. Then, with no network, two marks, some calls and a check."""
    organiser, cards = Organiser(world, held["game"]), held["printedCards"]
    page.clock.set_system_time(world.clock())
    browser.open_game(page)
    group_pages.with_a_bingo(page)
    card = groups.joined(world, held["group"], password=PASSWORD)
    page.goto(browser.link_to(card))
    browser.until_playing(page, card)
    expect(group_pages.panel(page)).to_contain_text("Tu puesto")

    page.goto(f"/jugar#game={organiser.id}")
    page.get_by_label("¿Cómo te llamas?").fill("Invitada ⚡")
    desk.press(page, "Dame un cartón")
    expect(page.locator("#holder")).to_have_text("Invitada ⚡")

    desk.open_desk(page, organiser)
    browser.cut_api(page)
    calls = squares(cards[0])[:4]
    desk.pick(page, *calls)
    desk.check(page, cards[0]["label"], "¡Línea!")

    page.goto("/")
    browser.cells(page).nth(1).click()
    page.get_by_role("radio", name="Sinvergüenza").check()
    browser.cells(page).nth(4).click()
    browser.eventually(page, lambda: browser.marks_shown(page) == [0, 1, 0, 0, 2, 0])
    unsent = {"marks": browser.marks_shown(page), "calls": calls, "unsentWin": cards[0]["serial"]}
    return {"cardId": card["id"], **unsent}


if __name__ == "__main__":
    with TemporaryDirectory() as site, sync_playwright() as playwright:
        host = Host(Path(site))
        options = {"base_url": host.url, "viewport": browser.DESKTOP, "service_workers": "block"}
        make_snapshot(Path(sys.argv[1]), host, chromium.launch(playwright).new_page(**options))
