"""Notices: sentences for a person, with the hints that go with them.

The club states what happened and attaches hints. It never spells a command or a flag itself.

>>> from scorekeeper.hints import Hint, HintAction
>>> notice = Notice("Deleted match 3.", Hint("To bring it back", HintAction.RESTORE_MATCH, match=3))
>>> notice
'Deleted match 3. To bring it back: xeri match restore 3'
>>> notice.text, notice.hints[0].arguments
('Deleted match 3.', {'match': 3})
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

from scorekeeper.hints import Hint, as_flag
from scorekeeper.i18n import all_of


class Field(NamedTuple):
    """An argument that a sentence mentions. A terminal shows its flag, and a page its label."""

    name: str
    label: str


class Notice(str):
    """A string worded for the terminal, which also keeps its parts for other front ends.

    It is built from sentences, hints and other notices, in the order in which they are read.
    """

    text: str
    """The sentences without the hints. They mention no command and no flag."""
    hints: tuple[Hint, ...]
    field: str | None
    """The name of the argument at fault, if there is one."""

    def __new__(cls, *parts: str | Hint, field: str | None = None, separator: str = " ") -> Self:
        self = super().__new__(cls, separator.join(_worded(parts, separator)))
        texts: list[str] = []
        self.hints, self.field = (), field
        for part in parts:
            match part:
                case Hint():
                    self.hints += (part,)
                case Notice():
                    texts.append(part.text)
                    self.hints += part.hints
                    self.field = self.field or part.field
                case _:
                    texts.append(part)
        self.text = separator.join(filter(None, texts))
        return self

    @classmethod
    def for_terminal(cls, sentence: str, elsewhere: str = "") -> Self:
        """Make a notice about what to type, with other words or none for a page's form."""
        notice = cls(sentence)
        notice.text = elsewhere
        return notice

    @classmethod
    def formatted(cls, template: str, **values: object) -> Self:
        """Fill in a template. A value may be a field or a list of them; the first is at fault."""
        fields = {
            key: [value] if isinstance(value, Field) else value
            for key, value in values.items()
            if isinstance(value, Field | list)
        }
        flags = {key: all_of(as_flag(each.name) for each in fields[key]) for key in fields}
        labels = {key: all_of(f'"{each.label}"' for each in fields[key]) for key in fields}
        at_fault = next((each.name for listed in fields.values() for each in listed), None)
        notice = cls(template.format(**values | flags), field=at_fault)
        notice.text = template.format(**values | labels)
        return notice


def _worded(parts: Sequence[str | Hint], separator: str) -> Iterator[str]:
    given = [part for part in parts if part]
    for part in given:
        if not isinstance(part, Hint):
            yield part
        elif part is given[-1] or separator != " ":
            yield part.as_sentence()  # A stop would be pasted along with the command.
        else:
            yield part.as_sentence().removesuffix(".") + "."
