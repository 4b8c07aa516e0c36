"""What every page gets from theme/src/shared: dialogs that Back closes, and parts that fail alone."""

import pytest
from playwright.sync_api import expect

from tests.support.scripts import bundled

PAGE = """
import { signal } from "@preact/signals";
import { ask } from "./shared/ask";
import { Boundary } from "./shared/boundary";
import { Dialog } from "./shared/dialog";
import { mount } from "./shared/mount";

const [isOpen, isBroken, answer] = [signal(false), signal(false), signal("")];
const question = { title: "Pregunta", body: "¿Sí?", choices: { yes: "Sí" }, cancel: "No" };

function Fragile() {
  if (isBroken.value) throw new Error("Broken");
  return <p>Entero</p>;
}

const Page = () => (
  <>
    <button onClick={() => (isOpen.value = true)}>Abrir</button>
    <button onClick={() => (isBroken.value = !isBroken.value)}>Romper o arreglar</button>
    <Boundary><Fragile /></Boundary>
    <output>{answer}</output>
    {isOpen.value && (
      <Dialog id="first" title="Primero" onClose={() => (isOpen.value = false)}>
        <button onClick={async () => (answer.value = String(await ask(question)))}>Preguntar</button>
      </Dialog>
    )}
  </>
);

window.reported = [];
window.reportError = (error) => reported.push(error.message);
document.querySelector("main").id = "main";
mount("main", <Page />);
"""


@pytest.fixture
def page(page):
    page.goto("/situaciones")
    page.goto("/privacidad")
    page.evaluate(f"() => {{ {bundled(PAGE)} }}")
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).press("Enter")


def test_back_closes_one_dialog_at_a_time_and_then_leaves_the_page(page):
    press(page, "Abrir")
    press(page, "Preguntar")
    page.go_back()
    expect(page.locator("output")).to_have_text("null")
    expect(page.get_by_role("button", name="Preguntar")).to_be_focused()
    page.go_back()
    expect(page.locator("dialog")).to_have_count(0)
    expect(page.get_by_role("button", name="Abrir")).to_be_focused()
    page.go_back()
    expect(page).to_have_url("/situaciones")


def test_dialogs_that_were_closed_by_hand_cost_no_extra_back(page):
    for close in (lambda: press(page, "Cerrar"), lambda: page.keyboard.press("Escape")):
        press(page, "Abrir")
        expect(page.locator("dialog")).to_be_visible()
        close()
        expect(page.locator("dialog")).to_have_count(0)
        expect(page.get_by_role("button", name="Abrir")).to_be_focused()
    page.evaluate("history.back()")
    expect(page).to_have_url("/situaciones")


def test_a_part_that_fails_is_reported_stops_no_other_and_can_be_tried_again(page):
    press(page, "Romper o arreglar")
    expect(page.get_by_role("alert")).to_contain_text("ha fallado")
    assert page.evaluate("reported") == ["Broken"]
    press(page, "Romper o arreglar")
    press(page, "Probar otra vez")
    expect(page.get_by_text("Entero")).to_be_visible()
