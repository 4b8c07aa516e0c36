"""Reading what a page offers to share."""

from urllib.parse import parse_qs, urlsplit

CLIPBOARD = ["clipboard-read", "clipboard-write"]


def prefilled(page, name):
    link = urlsplit(page.get_by_role("link", name=name, exact=True).get_attribute("href"))
    return link.netloc + link.path, parse_qs(link.query)["text"][0]


def weight_on_x(text):
    """No less than X counts: a link is never shortened here, and all but Latin letters count double."""
    return sum(1 if ord(character) < 0x1100 else 2 for character in text)
