"""Every route of the application, one module a feature."""

from bingo.web.routes import cards, groups, health, organiser, spectators, verify

ROUTES = [
    route for module in (cards, verify, groups, spectators, organiser, health) for route in module.route
]
