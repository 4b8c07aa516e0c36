"""Every route of the application, one module a feature."""

from bingo.web.routes import cards, health, organiser, verify

ROUTES = [route for module in (cards, verify, organiser, health) for route in module.route]
