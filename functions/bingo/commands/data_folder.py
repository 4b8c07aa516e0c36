"""The folder where a local run keeps its database, its generated secret and its mail."""

import os
import secrets
import tempfile
from dataclasses import dataclass
from pathlib import Path

from bingo.errors import SetupError, Unavailable
from bingo.settings import check_secret
from bingo.store.sqlite import SqliteTable

DEFAULT = Path(".bingo")


@dataclass(frozen=True)
class DataFolder:
    path: Path

    @property
    def database(self) -> Path:
        return self.path / "bingo.sqlite3"

    @property
    def secret_file(self) -> Path:
        return self.path / "secret"

    @property
    def mail(self) -> Path:
        return self.path / "mail"

    def open_table(self) -> SqliteTable:
        """Creates the database if there is none."""
        self._create()
        try:
            return SqliteTable(self.database)
        except Unavailable as error:
            raise SetupError(f"Cannot open {self.database}: {error}.") from error

    def saved_secret(self) -> str | None:
        if not self.secret_file.exists():
            return None
        text = self.secret_file.read_text(encoding="utf-8-sig", errors="surrogateescape")
        return check_secret(text.strip(), str(self.secret_file))

    def generate_secret(self) -> str:
        """The file appears whole or not at all, readable by its owner alone."""
        self._create()
        secret = secrets.token_urlsafe(48)
        with tempfile.NamedTemporaryFile("w", dir=self.path, delete=False) as draft:
            draft.write(f"{secret}\n")
            draft.flush()
            os.fsync(draft.fileno())
        Path(draft.name).replace(self.secret_file)
        return secret

    def _create(self) -> None:
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise SetupError(f"Cannot use {self.path} as the data folder: {error.strerror}.") from error
