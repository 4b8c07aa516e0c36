"""Called games: an organiser calls squares for cards on paper and on phones."""
