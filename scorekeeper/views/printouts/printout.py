"""A printout: a template with its values, which can be written in each format."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from scorekeeper.club import Club
from scorekeeper.notation.dates import today
from scorekeeper.views import print_formats
from scorekeeper.views.pages.templating import STATIC, render
from scorekeeper.views.print_formats import Format, Paper


@dataclass(frozen=True)
class Printout:
    """Something to print or to post. It holds all that it shows, and no longer needs the club."""

    template: str
    """Its name in ``templates/paper``. A style in ``static/paper`` with this name is added."""
    values: Mapping[str, object]

    @classmethod
    def of(cls, club: Club, template: str, **values: object) -> Self:
        """Make a printout that is headed with the club's name and logo."""
        letterhead = {"club_name": club.settings.get().name, "logo": club.settings.logo()}
        return cls(template, letterhead | {"today": today()} | values)

    def as_bytes(self, format: Format, paper: Paper = "a4") -> bytes:  # noqa: A002
        """Return the contents of a file. A PNG is one picture, however many pages the PDF has.

        Raises ``Unreadable`` if this computer cannot write the format, and ``OverLimit`` if the
        printout is too long for one picture.
        """
        print_formats.require(format)
        html = self.as_html(paper)
        if format == "html":
            return html.encode()
        from scorekeeper.views.printouts import pdf_and_png

        return pdf_and_png.pdf(html) if format == "pdf" else pdf_and_png.png(html)

    def as_html(self, paper: Paper = "a4") -> str:
        """Return a page that needs no other file and no network."""
        sheets = (STATIC / f"{name}.css" for name in ("base", "paper", f"paper/{self.template}"))
        width, height = print_formats.MILLIMETRES[paper]
        return render(
            f"paper/{self.template}",
            mark=print_formats.HTML_MARK,
            style="".join(sheet.read_text("utf-8") for sheet in sheets if sheet.exists()),
            paper={"width": width, "height": height},
            **self.values,
        )
