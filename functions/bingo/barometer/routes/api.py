"""/api/barometer"""

from bingo.barometer import service
from bingo.barometer.views import BarometerView
from bingo.http.request import Request
from bingo.http.routing import HOURLY_BY_MONTH, Api, Routes

route = Routes()


@route(
    "GET",
    "/api/barometer",
    Api("barometer.read", gives=BarometerView, query=("month",)),
    caching=HOURLY_BY_MONTH,
)
def read(request: Request) -> BarometerView:
    """How often each situation has been marked lately, or at the end of a month."""
    store, month = request.ctx.store, request.args.get("month")
    latest = service.latest(store)
    found = latest if month is None else service.of_month(store, month)
    return BarometerView.of(found, latest.months if latest else [])
