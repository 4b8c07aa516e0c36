"""Called games and printed cards."""

from bingo.web.routes.organiser import batches, games, lists, night, printouts, room, tickets
from bingo.web.routing import Routes

route = Routes(
    each for module in (lists, games, batches, night, tickets, printouts, room) for each in module.route
)
