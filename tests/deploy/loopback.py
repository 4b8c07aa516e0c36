import logging
from contextlib import contextmanager
from threading import Thread

from werkzeug.serving import make_server


@contextmanager
def served(application):
    """The address of a WSGI application on a free port. It takes one request at a time, as moto needs."""
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = make_server("127.0.0.1", 0, application)
    thread = Thread(target=server.serve_forever, args=(0.02,))
    thread.start()
    try:
        yield f"http://127.0.0.1:{server.port}"
    finally:
        server.shutdown()
        thread.join()
