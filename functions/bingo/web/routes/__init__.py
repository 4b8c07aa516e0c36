"""Every route of the application, one module a feature."""

from bingo.web.routes import cards, groups, health, organiser, recovery, spectators, verify

ROUTES = [
    route
    for module in (cards, verify, recovery, groups, spectators, organiser, health)
    for route in module.route
]
