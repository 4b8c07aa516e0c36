"""What only `bingo serve` needs: an HTTP server, its queues and its cache."""
