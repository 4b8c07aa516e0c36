"""The routes that belong to no part of the product."""
