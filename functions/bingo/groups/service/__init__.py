"""What members and owners can do."""
