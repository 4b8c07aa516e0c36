"""Fetching a batch's print-outs."""

import re
from html import unescape
from urllib.parse import urlencode

from tests.support.paper import open_pdf


def fetch(world, batch, link, **options):
    return world.get(f"{batch[link]}&{urlencode(options)}")


def pdf_of(world, batch, **options):
    return open_pdf(fetch(world, batch, "pdfUrl", **options).data)


def sections(world, batch, **options):
    found = re.findall(r"<section>(.*?)</section>", fetch(world, batch, "htmlUrl", **options).text)
    return [unescape(re.sub(r"<[^>]+>", "", section)) for section in found]
