"""/api/cards, and the pages and pictures under /v and /c."""
