"""The rules of the game. Pure: time and chance are arguments."""
