"""The WSGI application, and what routes are built from."""
