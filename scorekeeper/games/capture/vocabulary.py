"""Lists the words of an entry: in English, in Greek, and in Greek typed with Latin letters."""

from collections.abc import Container

from scorekeeper.notation.words import COMMA, spellings

_CARDS = (
    "cards card χαρτιά χαρτί φύλλα φύλλο κάρτες κάρτα "
    "xartia hartia chartia xarti fylla filla fyllo kartes"
)
_POINTS = "points point pts pt πόντοι πόντος πόντους πόντο pontoi pontos pontous ponto ponti"
_ONE_XERI = "xeri ξερή kseri pişti"
_XERIS = "xeris ξερές xeres kseres kseris piştis"
_TOTAL = "total σύνολο synolo sinolo sunolo"
_SPLIT = "split tied κομμένα kommena"
_FACES = (
    "faces face pictures picture figures figure courts court φιγούρες φιγούρα "
    "figoures figoura fygoures"
)

SUGGESTED = (
    "cards points xeri xeris total split most more fewer good clubs aces kings queens jacks tens "
    "faces χαρτιά φύλλα πόντοι ξερή ξερές σύνολο κομμένα περισσότερα λιγότερα καλό σπαθιά άσοι "
    "ρηγάδες ντάμες βαλέδες δεκάρια φιγούρες",
    " ".join([_CARDS, _POINTS, _ONE_XERI, _XERIS, _TOTAL, _SPLIT, _FACES]),
)
"""The words to offer in place of a misspelled one, with the usual ones first."""

CARDS = spellings(_CARDS)
POINTS = spellings(_POINTS)
ONE_XERI = spellings(_ONE_XERI)
XERIS = ONE_XERI | spellings(_XERIS)
TOTAL = spellings(_TOTAL)
FACES = spellings(_FACES)
SPLIT = spellings(_SPLIT)
MOST = spellings("most more περισσότερα πολλά perissotera polla")
FEWER = spellings("fewer fewest less λιγότερα λίγα ligotera liga")
CLUB_WORDS = spellings("clubs σπαθιά τριφύλλια spathia spa8ia")
JACK = spellings("jack jacks j βαλέ βαλές βαλέδες φάντη vale vales valedes bale bales fanti")
ARTICLE = spellings("a the τα τον πιο ta ton pio")

_THE = spellings("the τα ta")
ALL = spellings("all όλα όλοι όλες όλους ola oloi oles olous")
PLURAL_ARTICLE = spellings("the τα οι τις τους ta oi tis tous")
_WITH = spellings("with με me")
_IN = spellings("in from από σε apo se")
_HAS = spellings(
    "we they has have had took got εμείς πήρε πήρα πήραμε πήραν έχει έχω έχουμε έχουν "
    "pire pira pirame exei exo exoume"
)
WE_HAVE = (spellings("we i they"), spellings("' ’"), spellings("ve"))
FILLERS = _WITH | _HAS | spellings("and και kai pile μπάζα") | {COMMA}

Phrases = tuple[tuple[str, tuple[Container[str], ...]], ...]
"""Names of items, each with its words. Longer phrases stand before those that they begin with."""

UNITS: Phrases = (
    ("cards", (CARDS,)),
    ("card_points", (POINTS, _IN, CARDS)),
    ("card_points", (POINTS, _IN, _THE, CARDS)),
    ("points", (POINTS,)),
    ("jack_xeris", (JACK, XERIS)),
    ("jack_xeris", (JACK, {"-"}, XERIS)),
    ("jack_xeris", (XERIS, _WITH, JACK)),
    ("jack_xeris", (XERIS, _WITH, ARTICLE, JACK)),
    ("xeris", (XERIS,)),
    ("faces", (FACES, CARDS)),
    ("faces", (FACES,)),
)
FLAGS: Phrases = (
    ("most_cards", (MOST, CARDS)),
    ("fewer_cards", (FEWER, CARDS)),
    ("most_clubs", (MOST, CLUB_WORDS | {"♣"})),
    ("most_clubs", (_THE, CLUB_WORDS)),
    ("split", (SPLIT, _THE, CARDS)),
    ("split", (SPLIT, CARDS)),
    ("split", (SPLIT,)),
    ("split", (CARDS, SPLIT)),
    ("split", (_THE, CARDS, SPLIT)),
    ("most_cards", (_THE, CARDS)),
    ("most_cards", (spellings("πολλά polla"),)),
)
AFTER_A_COUNT = CARDS | POINTS | XERIS | JACK
