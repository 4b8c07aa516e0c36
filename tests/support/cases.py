"""The files in tests/cases: inputs with their right results, which Python and the browser both must give."""

import json
from pathlib import Path


def load_cases(name):
    return json.loads((Path(__file__).parents[1] / "cases" / f"{name}.json").read_text(encoding="utf-8"))
