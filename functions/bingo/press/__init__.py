"""Pictures and print. These modules are slow to import, so routes import them on first use."""
