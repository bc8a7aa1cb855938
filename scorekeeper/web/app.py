"""Builds the FastAPI application from its routes, error handlers and middleware."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware

from scorekeeper.errors import Refusal
from scorekeeper.views.pages.templating import STATIC
from scorekeeper.web import api, desk, errors, pages
from scorekeeper.web.dependencies import Service
from scorekeeper.web.middleware import RequestChecks
from scorekeeper.web.static_files import TypedStaticFiles


def create_app(service: Service, language: str) -> FastAPI:
    """Return the application. Its pages are in ``language`` until a visitor picks another."""

    @asynccontextmanager
    async def watching_log(_app: FastAPI) -> AsyncIterator[None]:
        watcher = asyncio.create_task(service.live_updates.watch_log())
        yield
        watcher.cancel()

    app = FastAPI(
        lifespan=watching_log,
        # FastAPI's own would be built while every request waits, and its interactive pages would
        # fetch their scripts from outside.
        openapi_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.service, app.state.language = service, language
    app.router.routes += api.ROUTES  # include_router would build each route a second time.
    app.add_route("/openapi.json", lambda _request: JSONResponse(api.description()))
    app.include_router(pages.router)
    app.include_router(desk.router)
    app.mount("/static", TypedStaticFiles(directory=STATIC))
    for error in (Refusal, RequestValidationError, HTTPException):
        app.add_exception_handler(error, errors.handle)
    # A higher level takes much longer, while writes wait, and saves little more.
    app.add_middleware(GZipMiddleware, minimum_size=1_000, compresslevel=4)
    app.add_middleware(RequestChecks)
    return app
