"""The folder where a local run keeps its database, its generated secret and its mail."""

import os
import secrets
import stat
import tempfile
from contextlib import ExitStack, closing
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
            raise self._unusable(error) from error

    def open_checked_table(self) -> SqliteTable:
        """Like `open_table`, but it refuses a database that is lost, read-only or damaged."""
        # The secret is generated after the database, whose first record is the secret's fingerprint.
        # So a secret with no database, or with an empty one, means that data has been lost.
        used = self.secret_file.exists()
        if used and not (self.database.exists() and self.database.stat().st_size):
            raise self._lost()
        self._require_writable()
        table = self.open_table()
        with ExitStack() as on_failure:
            on_failure.callback(table.close)
            try:
                with table.together():  # It waits for a run that is writing that first record.
                    if used and next(table.scan(), None) is None:
                        raise self._lost()
                table.check()
            except Unavailable as error:
                raise self._unusable(error) from error
            on_failure.pop_all()
        return table

    def copy_to(self, copy: "DataFolder") -> None:
        """The copy gets its real name only once it is checked, so an interrupted one never looks complete."""
        if copy.path.is_file() or any(copy.path.glob("*")):
            raise SetupError(f"{copy.path} is not an empty folder. Name a new one: no backup is overwritten.")
        copy._create()
        with closing(self.open_table()) as table, tempfile.TemporaryDirectory(dir=copy.path) as work:
            draft = Path(work) / "draft"
            draft.touch(mode=0o600)
            table.copy_to(draft)
            try:
                with closing(SqliteTable(draft)) as copied:
                    copied.check()
            except Unavailable as error:
                raise self._unusable(error) from error
            if self.secret_file.exists():
                copy._save_secret(self.secret_file.read_bytes())
            draft.rename(copy.database)

    def saved_secret(self) -> str | None:
        if not self.secret_file.exists():
            return None
        text = self.secret_file.read_text(encoding="utf-8-sig", errors="surrogateescape")
        return check_secret(text.strip(), str(self.secret_file))

    def generate_secret(self) -> str:
        self._create()
        secret = secrets.token_urlsafe(48)
        self._save_secret(f"{secret}\n".encode())
        return secret

    def _save_secret(self, content: bytes) -> None:
        """The file appears whole or not at all, readable by its owner alone."""
        with tempfile.NamedTemporaryFile(dir=self.path, delete=False) as draft:
            draft.write(content)
            draft.flush()
            os.fsync(draft.fileno())
        Path(draft.name).replace(self.secret_file)

    def _require_writable(self) -> None:
        """Before opening: SQLite would leave read-only files of its own beside a read-only database."""
        self._create()
        for path in (self.path, *self.path.glob(f"{self.database.name}*")):
            if not (os.access(path, os.W_OK) and path.stat().st_mode & stat.S_IWUSR):
                raise SetupError(
                    f"{path} is read-only. Let this user write to it, or copy the folder to where it can."
                )

    def _lost(self) -> SetupError:
        return SetupError(
            f"{self.database} is missing or empty, though its secret is there. Restore the folder from a "
            f"backup, or import an export. To start again with no data, delete {self.secret_file}."
        )

    def _unusable(self, error: Unavailable) -> SetupError:
        return SetupError(
            f"Cannot use {self.database} ({error}). If the disk has room and nothing else holds the file, it "
            "is damaged: keep the folder as it is, and serve a backup with --data."
        )

    def _create(self) -> None:
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise SetupError(f"Cannot use {self.path} as the data folder: {error.strerror}.") from error
