"""What organisers and guests can do."""
