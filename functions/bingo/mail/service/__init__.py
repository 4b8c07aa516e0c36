"""What can be done with an address."""
