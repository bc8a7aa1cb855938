from playwright.sync_api import expect

from tests.web.desk.visiting import check_page, confirm, press


def test_a_stale_link_leaves_the_browser_signed_in_and_revoking_signs_it_out(desk, club):
    check_page(desk)
    with desk.expect_response("**/api/session") as stale:
        desk.goto("/desk#1.stale")
    assert stale.value.status == 401
    desk.reload()
    expect(desk.get_by_text("New tournament")).to_be_visible()
    club.tokens.revoke_all()
    club.matches.new("Maria", "Nikos")
    expect(desk.get_by_text("This browser is not signed in.")).to_be_visible()
    check_page(desk)


def test_signing_out_asks_first(desk, club):
    press(desk, "Sign out")
    press(desk, "Cancel")
    assert [each.browser for each in club.tokens.list() if each.browser] == ["Chrome, Linux"]
    press(desk, "Sign out")
    confirm(desk, "Sign this browser out?")
    expect(desk.get_by_text("This browser is not signed in.")).to_be_visible()
    assert not [each for each in club.tokens.list() if each.browser]
