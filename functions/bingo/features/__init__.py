"""What the product does, one module a feature. No HTTP and no database driver here."""
