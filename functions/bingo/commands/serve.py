"""`bingo serve`"""

import errno
import ipaddress
import os
import signal
import socket
import sys
import tempfile
import threading
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bingo import log, wiring
from bingo.commands import data_folder
from bingo.commands.data_folder import DataFolder
from bingo.commands.http_server import CONNECTIONS_A_PHONE, WANTED_FILES, make_server
from bingo.errors import SetupError, Unavailable
from bingo.features.groups.closing import let_stranded_lapse
from bingo.settings import Settings, read_origin
from bingo.store import fingerprint
from bingo.store.records import Store
from bingo.store.sqlite import SqliteTable
from bingo.store.table import Table
from bingo.web.app import Application
from bingo.web.static import StaticSite
from bingo.wiring.mailers import Folder

_SCRUB_SECONDS = 2


def register(add_parser: Callable[..., ArgumentParser]) -> None:
    parser = add_parser("serve", help="build the site and serve all of it")
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    parser.add_argument("--port", type=int, default=8000, help="0 picks a free one (default: %(default)s)")
    parser.add_argument(
        "--data",
        type=Path,
        default=data_folder.DEFAULT,
        metavar="DIR",
        help="where the database, the secret and mail go (default: %(default)s)",
    )
    parser.set_defaults(run=run)


def run(arguments: Namespace, settings: Settings) -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))  # The server finishes its requests first.
    folder = DataFolder(arguments.data)
    with _listen(arguments.host, arguments.port, settings) as listener, _table(settings, folder) as table:
        host = f"[{arguments.host}]" if ":" in arguments.host else arguments.host
        own_url = f"http://{host}:{listener.getsockname()[1]}"
        site_url = settings.site_url or read_origin(own_url)
        site = _build(site_url)
        ctx = wiring.make_context(settings, table, _secret(settings, folder, table), site_url, folder.mail)
        fingerprint.claim(ctx.store, ctx.keys.fingerprint)
        if not settings.table:  # A scan of DynamoDB is billed, so there it is left to `bingo admin tidy`.
            let_stranded_lapse(ctx)

        log.to_stderr()
        together = table.together if isinstance(table, SqliteTable) else None
        server = make_server(Application(ctx, settings.origin_secret, site), listener, together)
        listening = "" if site_url == own_url else f" (listening on {own_url})"
        print(f"El Bingo del Cargador is at {site_url}{listening}", flush=True)
        print(
            f"Data: {f'DynamoDB table {settings.table}' if settings.table else folder.database}", flush=True
        )
        if isinstance(ctx.mailer, Folder):
            print(f"Mail: no Brevo key, so none is sent. It is written to {folder.mail}", flush=True)
        if server.files < WANTED_FILES:
            print(
                f"Room: {server.connections // CONNECTIONS_A_PHONE} phones, as this system allows "
                f"{server.files} open files. More will take turns. Raise `ulimit -Hn` to {WANTED_FILES}.",
                flush=True,
            )
        server.run()


@contextmanager
def _table(settings: Settings, folder: DataFolder) -> Iterator[Table]:
    if settings.table:
        yield wiring.dynamo_table(settings.table)
        return
    with closing(folder.open_sound_table()) as table:
        stopping = threading.Event()
        scrubber = threading.Thread(target=_keep_scrubbed, args=(table, stopping))
        scrubber.start()
        try:
            yield table
        finally:
            stopping.set()
            scrubber.join()


def _keep_scrubbed(table: SqliteTable, stopping: threading.Event) -> None:
    """Takes what is erased off the disk. It is also the first to notice that the database has gone."""
    reported = False
    while not stopping.wait(_SCRUB_SECONDS):
        try:
            table.scrub(wait=False)
        except Unavailable as error:
            if not reported:
                log.failure(error, during="upkeep")
            reported = True
        else:
            reported = False


def _listen(host: str, port: int, settings: Settings) -> socket.socket:
    if not 0 <= port <= 65535:
        raise SetupError(f"--port must be between 0 and 65535, not {port}.")
    try:
        found = socket.getaddrinfo(host or "0.0.0.0", port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise SetupError(f"--host {host} is not an address or a name that this machine knows.") from None
    family, _, _, _, address = min(found, key=lambda each: each[0])  # IPv4 first.
    if ipaddress.ip_address(address[0]).is_unspecified and not settings.site_url:
        raise SetupError(f"--host {host} needs BINGO_SITE_URL: the address that links and QR codes will use.")
    try:
        return socket.create_server(address, family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SetupError(f"Port {port} is already in use. Choose another with --port.") from None
        raise SetupError(f"Cannot listen on {host}, port {port}: {os.strerror(error.errno or 0)}.") from None


def _build(site_url: str) -> StaticSite:
    from bingo.site.build import build_site  # Pelican is slow to import.

    with tempfile.TemporaryDirectory() as output:
        build_site(Path(output), site_url)
        return StaticSite(Path(output))


def _secret(settings: Settings, folder: DataFolder, table: Table) -> str:
    if secret := wiring.configured_secret(settings) or folder.saved_secret():
        return secret
    if Store(table).get(fingerprint.Fingerprint, fingerprint.KEY):
        raise SetupError(
            f"The data's server secret is missing. Set BINGO_SECRET, or restore {folder.secret_file}."
        )
    return folder.generate_secret()
