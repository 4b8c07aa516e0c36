"""Called games and printed cards."""

from bingo.web.routes.organiser import batches, games, night
from bingo.web.routing import Routes

route = Routes(each for module in (games, batches, night) for each in module.route)
