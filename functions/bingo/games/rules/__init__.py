"""The rules of a called game. Nothing here reads a store or a clock."""
