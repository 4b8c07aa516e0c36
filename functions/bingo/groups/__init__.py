"""Groups of players who race for the first bingo."""
