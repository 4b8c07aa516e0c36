"""What AWS charges for a month's usage, and the limits that usage runs into."""

from collections import Counter
from typing import NamedTuple

from bingo.limits import MAILS_FROM_SITE
from infra.preflight import REQUESTS_A_LAMBDA
from tests.deploy.template import Resolved

MILLION, GB = 1e6, 2**30
MONTH = 30 * 86400
PEAK = 20  # The busiest second, against the month's average.
MAILS_A_PLAYER, BUSIEST_DAY, MAILS_A_DAY = 0.05, 3, MAILS_FROM_SITE.most
# Billed time can't be measured away from Lambda, so these are guesses on the slow side.
SECONDS = {"WebFunction": 0.020, "RenderFunction": 0.500}
SECONDS_A_SCANNED_KB = 0.0004  # bench/barometer.py measures less.
NEW_ACCOUNT_CONCURRENCY, USUAL_CONCURRENCY = 10, 1000

# The barometer's nightly runs, each billed this long before it reads a card; and the fetches of its figures
# and its picture, once an hour by each of CloudFront's regional caches that Spain uses.
NIGHTS, SECONDS_A_NIGHT, CACHED_FETCHES = 30, 3, 3 * 24 * 30


class Price(NamedTuple):
    service: str
    of: str  # What is counted, by its name in a usage.
    dollars: float
    per: float
    unit: str
    free: float = 0  # Each month, with no end date.


PRICES = [
    Price("CloudFront", "edge", 1.20, MILLION, "million requests", free=10 * MILLION),
    Price("CloudFront", "edge_functions", 0.10, MILLION, "million function runs", free=2 * MILLION),
    Price("CloudFront", "sent", 0.085, GB, "GB sent", free=1024 * GB),
    Price("S3", "bucket", 0.40, MILLION, "million reads"),
    Price("S3", "releases", 0.023, GB, "GB kept"),
    Price("HTTP API", "invocations", 1.11, MILLION, "million requests"),
    Price("Lambda", "invocations", 0.20, MILLION, "million requests", free=MILLION),
    Price("Lambda", "gb_seconds", 13.34, MILLION, "million GB-seconds, arm64", free=400_000),
    Price("Lambda", "schedules", 1.00, MILLION, "million scheduled runs", free=14 * MILLION),
    Price("DynamoDB", "writes", 0.705, MILLION, "million write units"),
    Price("DynamoDB", "reads", 0.1415, MILLION, "million read units"),
    Price("DynamoDB", "stored", 0.283, GB, "GB kept", free=25 * GB),
    Price("DynamoDB", "stored", 0.22, GB, "GB backed up"),
    Price("CloudWatch", "logged", 0.60, GB, "GB logged and kept", free=5 * GB),
    Price("CloudWatch", "alarms", 0.10, 1, "alarm", free=10),
    Price("CloudWatch", "metrics", 0.30, 1, "metric", free=10),
    Price("Secrets Manager", "secrets", 0.40, 1, "secret"),
]


def idle_usage():
    """The template's own, with a Brevo key and some 30 releases in SAM's bucket."""
    stack = Resolved(BrevoKeyArn="arn:aws:secretsmanager:::secret:key-AbC123", BrevoSenderEmail="a@b.example")
    seconds = {
        "BarometerFunction": NIGHTS * SECONDS_A_NIGHT,
        "WebFunction": CACHED_FETCHES * SECONDS["WebFunction"],
        "RenderFunction": CACHED_FETCHES * SECONDS["RenderFunction"],
    }
    return {
        "gb_seconds": sum(each * stack[name]["MemorySize"] / 1024 for name, each in seconds.items()),
        "invocations": NIGHTS + 2 * CACHED_FETCHES,
        "schedules": NIGHTS,
        "reads": 2 * CACHED_FETCHES + NIGHTS * 20,  # A barometer is 6 KB, and each run reads a year of them.
        "writes": NIGHTS * 24,
        "alarms": len(stack.of_type("AWS::CloudWatch::Alarm")),
        "metrics": len(stack.of_type("AWS::Logs::MetricFilter")),
        "secrets": len(stack.of_type("AWS::SecretsManager::Secret")) + 1,
        "releases": GB,
    }


def bill(player, players, *, allowances=False):
    """Dollars a month, by service."""
    usage = Counter(idle_usage())
    usage.update({name: amount * players for name, amount in player.items()})
    dollars = dict.fromkeys((price.service for price in PRICES), 0.0)
    for price in PRICES:
        billed = max(0, usage.get(price.of, 0) - (price.free if allowances else 0))
        dollars[price.service] += billed / price.per * price.dollars
    return dollars


def limits(player):
    """Each limit by the players a month that reach it, the nearest first."""
    (stage,) = Resolved().of_type("AWS::ApiGatewayV2::Stage").values()
    web = int(stage["DefaultRouteSettings"]["ThrottlingRateLimit"])
    diplomas = stage["RouteSettings"]["ANY /v/{id}/diploma.png"]["ThrottlingRateLimit"]
    at_peak = {name: amount * PEAK / MONTH for name, amount in player.items()}

    def lambdas(quota):
        """The quota caps the requests a second too, whichever comes first."""
        return min(quota / at_peak["seconds"], quota * REQUESTS_A_LAMBDA / at_peak["invocations"])

    reached = {
        f"{MAILS_A_DAY} mails a day": MAILS_A_DAY / (MAILS_A_PLAYER * BUSIEST_DAY / 30),
        f"A new account's {NEW_ACCOUNT_CONCURRENCY} Lambdas at once": lambdas(NEW_ACCOUNT_CONCURRENCY),
        f"{web} requests a second": web / at_peak["WebFunction"],
        f"{diplomas} diplomas a second": diplomas / at_peak["RenderFunction"],
        f"The usual {USUAL_CONCURRENCY:,} Lambdas at once": lambdas(USUAL_CONCURRENCY),
    }
    return dict(sorted(reached.items(), key=lambda limit: limit[1]))
