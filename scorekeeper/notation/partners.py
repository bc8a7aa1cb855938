"""Reads the sides in a file, where partners may be joined by ``&``, ``/`` or ``and`` as well."""

import re
from collections.abc import Callable, Iterator, Sequence

from scorekeeper.errors import quoted
from scorekeeper.hints import Hint, HintAction
from scorekeeper.i18n import _, ngettext, some_of
from scorekeeper.notation.names import Lineup, read_lineup, read_name, unquoted
from scorekeeper.notation.spelling import printable
from scorekeeper.notices import Notice

# Greek shortens a name with a slash, as in Κων/νος or Παπ/πούλου. What follows the slash is then
# a common ending, or goes on in small letters from a consonant that ends no name.
_SHORTENING = (
    r"/(?:ν|λ|π[οό][υύ]λ|κ|δ)(?:[οό]ς|ο[υύ]|α|ης?)\b"
    r"|(?-i:(?<=[βγδζθκλμνξπρστφχψ])/[ά-ώ])"
)
# A hyphen joins partners only with a space beside it, and a slash only between words.
_JOINER = re.compile(
    r"&|\s(?:and|και|κι|κ|με|ve|[-–—]|/)\s"
    rf"|(?!{_SHORTENING})"
    r"(?<=[^\W\d_]{2})(?:\s?/\s?|\s[-–—]|[-–—]\s)(?=[^\W\d_]{2})",
    re.IGNORECASE,
)
_NAMES_SHOWN = 5


class PartnerReader:
    """Splits sides into partners, and remembers those that could have been a team's name.

    A name stays whole if it is in quotation marks, if ``is_known`` says that the club has it, or
    if ``whole_names`` is set. A plus sign always joins partners.
    """

    def __init__(self, is_known: Callable[[str], bool], whole_names: bool = False) -> None:
        self._is_known = is_known
        self._whole_names = whole_names
        self._doubtful: dict[Lineup, str] = {}

    def read(self, text: str) -> Lineup:
        if not _JOINER.search(text):
            return read_lineup(text)
        parts = text.split("+")
        names = [self._whole_name(part) for part in parts]
        if None not in names and len(names) <= 2:
            return tuple(filter(None, names))
        # Two partners have one joiner between them. An ampersand outranks the others.
        people = [text] if "+" in text or text.count("&") > 1 else _JOINER.split(text)
        lineup = read_lineup("+".join(people) if len(people) == 2 else text)
        if len(lineup) == 2 and "+" not in text and not all(map(self._is_known, lineup)):
            self._doubtful.setdefault(lineup, text)
        return lineup

    def _whole_name(self, part: str) -> str | None:
        name = unquoted(part.strip())
        is_whole = self._whole_names or name != part.strip() or self._is_known(name)
        return read_name(name, whole=True) if is_whole or not _JOINER.search(name) else None

    def warnings(self) -> Iterator[Notice]:
        """Yield a warning about the sides that were split into new players, if there are any."""
        if texts := list(self._doubtful.values()):
            whole = Hint(_("To keep all such names whole"), HintAction.RETRY, whole_names=True)
            yield Notice(split_warning(texts), whole)


def split_warning(texts: Sequence[str]) -> Notice:
    """Say that these texts were read as partners, and how to keep one as a single name."""
    message = ngettext(
        "{names} was read as two partners.", "{names} were each read as two partners.", len(texts)
    )
    names = some_of([quoted(text) for text in texts[:_NAMES_SHOWN]], len(texts))
    advice = _("To keep a team's name whole, write it in quotation marks: «{name}».")
    return Notice(message.format(names=names), advice.format(name=printable(texts[0])))


def has_partners(text: str) -> bool:
    """Return whether a text looks like two names that are joined."""
    return "+" in text or _JOINER.search(text) is not None
