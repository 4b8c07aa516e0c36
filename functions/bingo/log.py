"""One JSON object a line. Nothing that identifies a person or opens a record may go in one."""

import json
import logging
import sys
import traceback
from datetime import UTC, datetime
from pathlib import Path

from bingo.errors import Unavailable

logger = logging.getLogger("bingo")


def to_stderr() -> None:
    """Lambda's own handler would put a prefix before the JSON, so ours goes around it."""
    logger.handlers = [logging.StreamHandler(sys.stderr)]
    logger.setLevel(logging.INFO)
    logger.propagate = False


def event(name: str, **fields: object) -> None:
    time = datetime.now(UTC).isoformat(timespec="milliseconds")
    logger.info(json.dumps({"time": time, "event": name, **fields}))


def failure(error: Exception, **fields: object) -> None:
    """Says where, but not what: an unforeseen error's text may quote what someone typed."""
    frames = traceback.extract_tb(error.__traceback__)[-8:]
    trace = [f"{Path(frame.filename).name}:{frame.lineno} {frame.name}" for frame in frames]
    cause = str(error) if isinstance(error, Unavailable) else None
    event("failure", error=type(error).__name__, cause=cause, trace=trace, **fields)
