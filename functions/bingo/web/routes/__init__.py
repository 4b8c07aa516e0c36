"""Every route of the application, one module a feature."""

from bingo.web.routes import (
    cards,
    group_page,
    groups,
    health,
    organiser,
    pictures,
    recovery,
    spectators,
    verify,
)

ROUTES = [
    route
    for module in (cards, verify, recovery, groups, group_page, spectators, pictures, organiser, health)
    for route in module.route
]
