"""Called games, played on printed cards."""
