"""The barometer over HTTP: its figures and its picture."""
