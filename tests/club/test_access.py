"""Tokens, sign-ups, check-ins and saved answers, without a server."""

import pytest

from scorekeeper.club.records.tokens import Role
from scorekeeper.errors import Conflict, NotFound, OverLimit
from scorekeeper.files.backups import back_up


@pytest.fixture
def cup(club):
    """The id of a tournament of four that has not been drawn."""
    club.tournaments.new("Cup", "Ann", "Bob", "Cy", "Dee", format="single")
    return club.registrations.get("Cup").tournament_id


def test_an_invitation_signs_in_one_browser_and_is_then_spent(club):
    invitation = club.tokens.invite(Role.ASSISTANT, "Eleni")
    token = club.tokens.sign_in(club.tokens.check(invitation), "Firefox, Android")
    assert club.tokens.check(invitation) is None
    assert club.tokens.check(token).author == "Eleni (Firefox, Android)"
    assert [grant.role for grant in club.tokens.list()] == [Role.ASSISTANT]


def test_one_seed_gives_the_same_tokens_again_and_each_its_own_secret(club, cup):
    tokens = club.tokens.for_tables("Cup", [1, 2], seed="a")
    assert club.tokens.for_tables("Cup", [1, 2], seed="a") == tokens
    others = club.tokens.for_tables("Cup", [1, 2], seed="b")
    assert len({token.partition(".")[2] for token in (*tokens, *others)}) == 4


def test_a_tables_token_covers_whichever_match_is_at_that_table(club, cup):
    club.tournaments.next("Cup")
    grant = club.tokens.check(club.tokens.for_tables("Cup", [1])[0])
    assert [club.tokens.is_at_table(grant, match) for match in (1, 2, 3)] == [True, False, False]
    club.scoring.walkover("Dee")
    club.scoring.walkover("Cy")
    assert [club.tokens.is_at_table(grant, match) for match in (1, 2, 3)] == [True, False, True]


def test_a_restore_keeps_who_is_signed_in_and_who_was_shut_out(club, cup, tmp_path):
    shut_out, table = club.tokens.for_organiser(), club.tokens.for_tables("Cup", [1])[0]
    back_up(club, tmp_path / "club.backup")
    club.tokens.revoke(shut_out)
    signed_in = club.tokens.for_organiser()
    club.backups.restore(tmp_path / "club.backup")
    assert [bool(club.tokens.check(each)) for each in (shut_out, signed_in, table)] == [
        False,
        True,
        True,
    ]


def test_a_sign_up_enters_nobody_until_it_is_approved(club, cup):
    club.registrations.sign_up(cup, " Eve ")
    club.registrations.sign_up(cup, "Fay")
    eve, fay = club.registrations.get("Cup").waiting
    assert len(club.players.list()) == 4
    club.registrations.decline("Cup", fay)
    assert club.registrations.approve("Cup", eve).entrants[-1] == "Eve"
    assert club.registrations.get("Cup").waiting == {}
    with pytest.raises(NotFound):
        club.registrations.approve("Cup", eve)


def test_nobody_signs_up_twice_and_the_list_has_an_end(club, cup, monkeypatch):
    monkeypatch.setattr("scorekeeper.club.registration.MOST_WAITING", 2)
    club.registrations.sign_up(cup, "Eve")
    for name in ("eve", "ANN"):
        with pytest.raises(Conflict):
            club.registrations.sign_up(cup, name)
    club.registrations.sign_up(cup, "Fay")
    with pytest.raises(OverLimit):
        club.registrations.sign_up(cup, "Gus")


def test_a_refused_draw_withdraws_nobody(club, cup):
    with pytest.raises(NotFound):
        club.registrations.draw("Cup", absent=["Dee", "Zoe"])
    assert len(club.matches.log()) == 1
    assert club.registrations.draw("Cup", absent=["Dee"]).entrants == ("Ann", "Bob", "Cy")


def test_ticks_come_and_go(club, cup):
    club.registrations.check_in("Cup", "Ann", "Bob", "Ann")
    assert club.registrations.check_in("Cup", "Bob", present=False).present == {"Ann"}


def test_a_change_is_made_once_for_each_key(club):
    def change():
        return {"id": club.matches.new("Maria", "Nikos").id}

    assert [club.saved_answers.once(key, change)["id"] for key in "aab"] == [1, 1, 2]


def test_a_change_whose_answer_fails_leaves_no_trace(club):
    def change():
        club.matches.new("Maria", "Nikos")
        raise RuntimeError

    with pytest.raises(RuntimeError):
        club.saved_answers.once("a", change)
    assert club.matches.log() == []
