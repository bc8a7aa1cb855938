"""Plays a tournament from the command line. The side that comes first in the alphabet wins."""

EIGHT = "A B C D E F G H"


def at_tables(answer):
    return ["-".join(side["name"] for side in match["sides"]) for match in answer["matches"]]


def ranking(xeri):
    return [row["name"] for row in xeri("tournament standings Cup")["rows"]]


def play_round(xeri, name="Cup"):
    """Play the matches that are due, and tell whether there were any."""
    matches = xeri(f"tournament next {name} --allow-rematch")["matches"]
    for match in matches:
        names = sorted(side["name"] for side in match["sides"] if not side.get("left"))
        entries = (f"'{each}: {160 - 50 * (at > 0) - at}'" for at, each in enumerate(names))
        xeri(f"result --match {match['id']} --stopped {' '.join(entries)}")
    return bool(matches)


def play_out(xeri, name="Cup"):
    while play_round(xeri, name):
        pass
    assert xeri(f"tournament next {name}")["finished"]
