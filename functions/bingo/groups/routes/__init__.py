"""/api/groups, and the page and picture under /g."""
