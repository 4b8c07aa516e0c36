"""/api/games and /api/lists, and the pages under /p and /print."""
