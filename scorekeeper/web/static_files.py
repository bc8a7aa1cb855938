"""Serves the pages' scripts, styles and pictures."""

from pathlib import PurePath

from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

_CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}


class TypedStaticFiles(StaticFiles):
    """Sets each file's type itself. Windows may call a script plain text, and then it won't run."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        if content_type := _CONTENT_TYPES.get(PurePath(path).suffix):
            response.headers["Content-Type"] = content_type
        return response
