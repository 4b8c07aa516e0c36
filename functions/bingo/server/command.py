"""`bingo serve`"""

import errno
import gc
import ipaddress
import os
import signal
import socket
import sys
import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from bingo import log, wiring
from bingo.errors import SetupError
from bingo.local_run import start_on
from bingo.mail.senders import Folder
from bingo.server.hourly import barometer_kept
from bingo.server.upkeep import kept_up
from bingo.settings import Settings, read_origin
from bingo.store import data_folder
from bingo.store.data_folder import DataFolder
from bingo.store.sqlite import SqliteTable
from bingo.store.table import Table

if TYPE_CHECKING:
    from bingo.http.static import StaticSite

_SWITCH_SECONDS = 0.001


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
    # Imported here, so that the other commands start without Werkzeug and Uvicorn.
    from bingo.http.app import Application
    from bingo.server.http_server import CONNECTIONS_A_PHONE, WANTED_FILES, Server

    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))  # The server finishes its requests first.
    folder = DataFolder(arguments.data)
    with _listen(arguments.host, arguments.port, settings) as listener, _table(settings, folder) as table:
        host = f"[{arguments.host}]" if ":" in arguments.host else arguments.host
        own_url = f"http://{host}:{listener.getsockname()[1]}"
        site_url = settings.site_url or read_origin(own_url)
        site = _build(site_url)
        ctx = start_on(settings, folder, table, site_url)

        log.to_stderr()
        together = table.together if isinstance(table, SqliteTable) else None
        server = Server(
            Application(ctx, settings.origin_secret, site), listener, together, settings.origin_secret
        )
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
        # A quick request gives up the interpreter at each read and write. Beside a thread that is busy with
        # a slow one, it would wait Python's usual 5 ms each time to get it back.
        sys.setswitchinterval(_SWITCH_SECONDS)
        gc.freeze()  # A search for garbage stops every thread, and needn't go through the libraries.
        with barometer_kept(ctx):
            server.run()


@contextmanager
def _table(settings: Settings, folder: DataFolder) -> Iterator[Table]:
    if settings.table:
        yield wiring.dynamo_table(settings.table)
        return
    with closing(folder.open_checked_table()) as table, kept_up(table):
        yield table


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


def _build(site_url: str) -> "StaticSite":
    from bingo.http.static import StaticSite
    from bingo.site.build import build_site  # Pelican is slow to import.

    with tempfile.TemporaryDirectory() as output:
        build_site(Path(output), site_url)
        return StaticSite(Path(output))
