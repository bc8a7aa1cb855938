"""Keeps the catalogs in data/locale in step with the messages in the code."""

from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, extract, mofile, pofile

from scorekeeper.i18n import LANGUAGES
from scorekeeper.resources import DATA

SOURCE = Path(__file__).parent.parent / "scorekeeper"
TRANSLATED = [language for language in LANGUAGES if language != "en"]


def messages_in_the_code() -> Catalog:
    template = Catalog()
    methods = [("**.py", "python"), ("**.html", "jinja2")]
    options = {"**.html": {"silent": "false"}}
    for file, _line, message, _comments, context in extract.extract_from_dir(
        SOURCE, methods, options
    ):
        template.add(message, locations=[(file, 0)], context=context)
    return template


def catalog_path(language: str, suffix: str) -> Path:
    return DATA / "locale" / language / "LC_MESSAGES" / f"xeri.{suffix}"


def read_catalog(language: str) -> Catalog:
    with catalog_path(language, "po").open("rb") as stream:
        return pofile.read_po(stream)


def compiled(catalog: Catalog) -> bytes:
    mofile.write_mo(stream := BytesIO(), catalog)
    return stream.getvalue()


def update() -> None:
    template = messages_in_the_code()
    for language in TRANSLATED:
        catalog = read_catalog(language)
        catalog.update(template, no_fuzzy_matching=True, update_creation_date=False)
        with catalog_path(language, "po").open("wb") as stream:
            pofile.write_po(stream, catalog, width=100, ignore_obsolete=True, include_lineno=False)
        catalog_path(language, "mo").write_bytes(compiled(read_catalog(language)))


if __name__ == "__main__":
    update()
