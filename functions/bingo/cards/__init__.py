"""A player's own card, from its deal to its diploma."""
