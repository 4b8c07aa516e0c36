"""Serves the built site from memory under `bingo serve`, as S3 and CloudFront do on AWS."""

from pathlib import Path

from werkzeug import Response
from werkzeug.exceptions import MethodNotAllowed

from bingo.http.request import Request
from bingo.site.files import site_files


class StaticSite:
    def __init__(self, output: Path) -> None:
        self._files = {f"/{file.name}": file for file in site_files(output)}

    def reply(self, request: Request) -> Response | None:
        file = self._files.get(request.path) or self._files.get(f"{request.path.rstrip('/')}/index.html")
        if file is None:
            return None
        request.route = "static"
        if request.method not in ("GET", "HEAD"):
            raise MethodNotAllowed(["GET", "HEAD"])
        response = Response(file.body, content_type=file.content_type)
        response.headers["Cache-Control"] = file.cache_control
        response.add_etag(weak=True)
        return response.make_conditional(request)
