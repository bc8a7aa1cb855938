"""The service, put together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.staticfiles import StaticFiles

from scorekeeper import __version__
from scorekeeper.errors import Refusal
from scorekeeper.views.pages.templating import STATIC
from scorekeeper.web import api, errors, pages
from scorekeeper.web.dependencies import Service
from scorekeeper.web.middleware import RequestChecks


def create_app(service: Service, language: str) -> FastAPI:
    @asynccontextmanager
    async def following_the_log(_app: FastAPI) -> AsyncIterator[None]:
        following = asyncio.create_task(service.newsroom.follow_the_log())
        yield
        following.cancel()

    app = FastAPI(
        title="xeri",
        summary="A club's standings, matches and tournaments, and the entry of rounds.",
        version=__version__,
        lifespan=following_the_log,
        # The interactive documentation would fetch its scripts from outside.
        docs_url=None,
        redoc_url=None,
        # That guards cookies against other sites' forms, and no write here goes by a cookie.
        strict_content_type=False,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.service = service
    app.include_router(api.router)
    app.include_router(pages.router)
    app.mount("/static", StaticFiles(directory=STATIC))
    for error in (Refusal, RequestValidationError, HTTPException):
        app.add_exception_handler(error, errors.handle)
    app.add_middleware(RequestChecks, site=service.site, language=language)
    return app
