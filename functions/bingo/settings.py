"""The environment's settings, read and checked in one place."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from bingo.errors import SetupError

LOCAL_URL = "http://127.0.0.1:8000"  # Where `bingo serve` listens unless told otherwise.
MIN_SECRET_BYTES = 32
_ORIGIN = re.compile(r"(https?)://([a-z0-9]([a-z0-9._-]*[a-z0-9])?|\[[0-9a-f:]+\])(?::(\d{1,5}))?/?")
_DEFAULT_PORTS = {"http": "80", "https": "443"}
_NAMES = (
    *("BINGO_SITE_URL", "BINGO_SECRET", "BINGO_SECRET_ARN", "BINGO_TABLE", "BINGO_ORIGIN_SECRET"),
    *("BINGO_RATE_LIMITS", "BREVO_API_KEY", "BREVO_API_KEY_ARN", "BREVO_SENDER_EMAIL", "BREVO_SENDER_NAME"),
    "BREVO_API_URL",
)
_QUOTES = tuple("“”„‘’«»\"'")


@dataclass(frozen=True)
class Settings:
    site_url: str | None = None
    secret: str | None = field(default=None, repr=False)
    secret_arn: str | None = None
    table: str | None = None
    origin_secret: str | None = field(default=None, repr=False)
    rate_limits: bool = True
    brevo_key: str | None = field(default=None, repr=False)
    brevo_key_arn: str | None = None
    brevo_sender_email: str | None = None
    brevo_sender_name: str = "El Bingo del Cargador"
    brevo_url: str = "https://api.brevo.com/v3/smtp/email"


def read_settings(environ: Mapping[str, str]) -> Settings:
    """An empty value counts as unset, which is how CloudFormation passes an omitted parameter."""
    given = {name: value for name, value in environ.items() if value}
    rate_limits = given.get("BINGO_RATE_LIMITS", "on")
    if rate_limits not in ("on", "off"):
        raise SetupError(f"BINGO_RATE_LIMITS must be 'on' or 'off', not {rate_limits!r}.")
    for name in ("BINGO_SECRET", "BREVO_API_KEY"):
        if name in given and f"{name}_ARN" in given:
            raise SetupError(f"Set {name} or {name}_ARN, not both.")
    if given.keys() & {"BREVO_API_KEY", "BREVO_API_KEY_ARN"} and "BREVO_SENDER_EMAIL" not in given:
        raise SetupError("A Brevo key needs BREVO_SENDER_EMAIL, the address that mail is sent from.")
    brevo_url = given.get("BREVO_API_URL", Settings.brevo_url)
    if not brevo_url.startswith(("http://", "https://")):
        raise SetupError(f"BREVO_API_URL must be the full URL of the send call, not {brevo_url!r}.")
    return Settings(
        site_url=read_origin(given["BINGO_SITE_URL"]) if "BINGO_SITE_URL" in given else None,
        secret=check_secret(given["BINGO_SECRET"], "BINGO_SECRET") if "BINGO_SECRET" in given else None,
        secret_arn=given.get("BINGO_SECRET_ARN"),
        table=given.get("BINGO_TABLE"),
        origin_secret=given.get("BINGO_ORIGIN_SECRET"),
        rate_limits=rate_limits == "on",
        brevo_key=given.get("BREVO_API_KEY"),
        brevo_key_arn=given.get("BREVO_API_KEY_ARN"),
        brevo_sender_email=given.get("BREVO_SENDER_EMAIL"),
        brevo_sender_name=given.get("BREVO_SENDER_NAME", Settings.brevo_sender_name),
        brevo_url=brevo_url,
    )


def doubts(environ: Mapping[str, str]) -> Iterator[str]:
    """What looks like a slip. It is not corrected: data may already depend on a secret with its quotes."""
    from difflib import get_close_matches

    for name, value in environ.items():
        if name not in _NAMES:
            if name.upper().startswith(("BINGO", "BREVO")):
                meant = get_close_matches(name.upper(), _NAMES, n=1, cutoff=0.7)
                yield f"{name} is not a setting, and is ignored." + (f" Is it {meant[0]}?" if meant else "")
        elif value.startswith(_QUOTES) and value.endswith(_QUOTES):
            yield f"The quotes around {name} count as part of it. Keep them only if it has been in use so."


def read_origin(url: str) -> str:
    """The address as a browser writes it in `Origin`: lower case, no default port, no final slash."""
    match = _ORIGIN.fullmatch(url.strip().lower())
    if not match or int(match[4] or 0) > 65535:
        raise SetupError(
            f"BINGO_SITE_URL must look like https://bingo.example.com, with no path, not {url!r}."
        )
    scheme, host, port = match[1], match[2], match[4]
    return f"{scheme}://{host}" + (f":{port}" if port and port != _DEFAULT_PORTS[scheme] else "")


def check_secret(secret: str, source: str) -> str:
    size = len(secret.encode(errors="replace"))
    if size < MIN_SECRET_BYTES:
        raise SetupError(f"{source} holds {size} bytes; the server secret needs {MIN_SECRET_BYTES} or more.")
    return secret
