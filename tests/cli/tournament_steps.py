"""Steps that the tests of tournaments share. Entrants are named P1, P2… by seed."""


def start(xeri, size, flags):
    xeri(
        f"tournament new Cup {' '.join(f'P{seed}' for seed in range(1, size + 1))} --format {flags}"
    )
    return xeri("tournament next Cup")


def beats(xeri, winner, loser, command="result", points=120):
    return xeri(f'{command} "P{winner}: 151" "P{loser}: {points}"')


def pairs(answer):
    return [tuple(side["name"] for side in match["sides"]) for match in answer["matches"]]


def now(xeri):
    return pairs(xeri("tournament next Cup"))


def ranks(xeri):
    return {row["name"]: row["rank"] for row in xeri("tournament standings Cup")["rows"]}


def everything(xeri):
    return xeri("tournament show Cup"), xeri("tournament standings Cup"), xeri("standings")


def better_seeds_win(xeri):
    while playing := now(xeri):
        beats(xeri, *sorted(int(name[1:]) for name in playing[0]))
    return xeri("tournament show Cup")
