import pytest
from playwright.sync_api import expect

from tests.support.groups import founded
from tests.support.sharing import CLIPBOARD, prefilled, weight_on_x


@pytest.mark.parametrize(
    ("options", "terms"),
    [
        ({"name": "I+D & 100% ¿luz?"}, ["cualquiera con el enlace", "es público"]),
        (
            {"name": "🔌" * 40, "password": "enchufe", "public": False},
            ["con contraseña", "solo lo ven los miembros"],
        ),
    ],
)
def test_an_invitation_spells_out_the_terms_and_never_the_password(device, world, options, terms):
    group, _ = founded(world, **options)
    page = device(permissions=CLIPBOARD)
    page.goto(f"/g/{group['id']}")
    expect(page.get_by_role("heading", level=1)).to_have_text(options["name"])
    assert options["name"] in page.locator("[property='og:title']").get_attribute("content")
    page.get_by_role("button", name="Copiar invitación").click()
    expect(page.get_by_text("Invitación copiada")).to_be_visible()
    [text] = {
        prefilled(page, "WhatsApp")[1],
        prefilled(page, "X")[1],
        page.evaluate("navigator.clipboard.readText()"),
    }
    assert all(part in text for part in (options["name"], *terms, page.url))
    assert "enchufe" not in text
    assert weight_on_x(text) <= 280
