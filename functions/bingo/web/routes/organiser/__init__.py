"""Called games and printed cards."""

from bingo.web.routing import Routes

route = Routes()
