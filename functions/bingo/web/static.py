"""Serves the built site from memory under `bingo serve`, as S3 and CloudFront do on AWS."""

from pathlib import Path

from werkzeug import Response
from werkzeug.exceptions import MethodNotAllowed

from bingo.site.files import site_files
from bingo.web.call import Call


class StaticSite:
    def __init__(self, output: Path) -> None:
        self._files = {f"/{file.name}": file for file in site_files(output)}

    def reply(self, call: Call) -> Response | None:
        file = self._files.get(call.path) or self._files.get(f"{call.path.rstrip('/')}/index.html")
        if file is None:
            return None
        call.route = "static"
        if call.method not in ("GET", "HEAD"):
            raise MethodNotAllowed(["GET", "HEAD"])
        response = Response(file.body, content_type=file.content_type)
        response.headers["Cache-Control"] = file.cache_control
        response.add_etag(weak=True)
        return response.make_conditional(call)
