"""Notices: sentences for a person, with the hints that go with them.

The club states what happened and attaches hints. It never spells a command or a flag itself.

>>> from scorekeeper.hints import Hint, HintAction
>>> notice = Notice("Deleted match 3.", Hint("To bring it back", HintAction.RESTORE_MATCH, match=3))
>>> notice
'Deleted match 3. To bring it back: xeri match restore 3'
>>> notice.text, notice.hints[0].arguments
('Deleted match 3.', {'match': 3})
"""

from typing import NamedTuple, Self

from scorekeeper.hints import Hint, as_flag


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
        worded = (part.as_sentence() if isinstance(part, Hint) else part for part in parts)
        self = super().__new__(cls, separator.join(filter(None, worded)))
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
    def formatted(cls, template: str, **values: object) -> Self:
        """Fill in a template whose values may be fields. The first field is the one at fault."""
        fields = {key: value for key, value in values.items() if isinstance(value, Field)}
        flags = {key: as_flag(field.name) for key, field in fields.items()}
        labels = {key: f'"{field.label}"' for key, field in fields.items()}
        at_fault = next((field.name for field in fields.values()), None)
        notice = cls(template.format(**values | flags), field=at_fault)
        notice.text = template.format(**values | labels)
        return notice
