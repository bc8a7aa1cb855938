"""Turns messages that were copied from a chat into the lines of a sign-up list."""

import re

from scorekeeper.notation.spelling import fold

# A copied message begins "[25/12/26, 10:31] Maria: " or "25/12/26, 10:31 - Maria: ".
SENDER = re.compile(
    r"^\u200e?(?:\[[^\]\n]{0,40}[0-9]:[0-9]{2}[^\]\n]{0,20}\]"
    r"|[0-9/.]{6,10},? [0-9]{1,2}:[0-9]{2}[^-\n]{0,9} -) (?P<sender>[^:\n]{1,40}): ",
    re.MULTILINE,
)
_MESSAGE = re.compile(SENDER.pattern + "(?P<text>.*)", re.MULTILINE)
_ME_AND = re.compile(r"(?:me|εγ[ωώ]) (?:and|και|κι|[&+]) (?:[οη] )?", re.IGNORECASE)
_YES = set(fold("me in yes come coming there εγώ μέσα ναι έρθω έρχομαι παρών παρούσα").split())
_NO = set(fold("no not t cannot out δεν δε όχι εκτός").split())
_OTHER_WORDS = set(
    fold(
        "i m ll am will be too also count please can won make it sorry this time "
        "κι και θα να είμαι εκεί επίσης μπορώ μπορέσω δυστυχώς παιδιά"
    ).split()
)


def without_senders(text: str) -> str:
    """Drop each message's time and sender, unless it is the sender who signs up.

    >>> without_senders("[1/3/26, 18:02] Anna: Ben & Cleo")
    'Ben & Cleo'
    >>> without_senders("[1/3/26, 18:02] Anna: Count me in!")
    'Anna'
    """
    return _MESSAGE.sub(_as_line, text)


def _as_line(message: re.Match[str]) -> str:
    sender, text = message["sender"], message["text"]
    if me := _ME_AND.match(text):
        return f"{sender}+{text[me.end() :]}"
    words = re.findall(r"[^\W_]+", fold(text))
    telling = set(words) - _OTHER_WORDS
    if not telling or not telling <= _YES | _NO:
        return text
    # A line that begins with # is skipped with a warning.
    return f"# {sender}: {text.replace(',', '')}" if telling & _NO else sender
