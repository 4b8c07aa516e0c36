"""What is stored for a group, and the board that is read from it."""
