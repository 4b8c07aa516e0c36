"""Games with no server: the public Python API, and `bingo print` and `bingo check`, which use it."""
