"""Every route of the application, one module a feature."""

from bingo.web.routes import cards, verify

ROUTES = [*cards.route, *verify.route]
