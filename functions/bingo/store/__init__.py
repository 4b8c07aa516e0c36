"""One narrow table interface, its two adapters, and typed records on top."""
