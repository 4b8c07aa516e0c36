"""Building the Lambda bundle and deploying it."""

from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
