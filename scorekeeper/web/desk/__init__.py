"""The routes of the organiser's desk. Its pages only read, and their forms go to the API."""

from fastapi import APIRouter

from scorekeeper.web.desk import club, evening, first_page

router = APIRouter(include_in_schema=False)
for _subject in (first_page, evening, club):
    router.include_router(_subject.router)
