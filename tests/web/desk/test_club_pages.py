"""The club's pages at the desk, in a real browser."""

import json

import pytest
from playwright.sync_api import expect

from scorekeeper.club import log_wording
from scorekeeper.club.records.log import Action
from tests.web.browsers import PHONE, window
from tests.web.desk.visiting import check_page, confirm, press, sign_in

RESULTS = "Date,Player 1,Score 1,Player 2,Score 2\n3/4/2026,Maria,160,Nikos,90\n"
PAGES = (
    "players players/Maria rules rules/xeri rules/lastcard settings log print import files access"
)


def upload(desk, text):
    file = {"name": "winter.csv", "mimeType": "text/csv", "buffer": text.encode()}
    desk.locator("[type=file]").set_input_files(file)


def says(desk, words):
    expect(desk.locator("#notices")).to_contain_text(words)


def scores(club):
    return [{side.name: side.total for side in match.sides} for match in club.matches.list()]


def test_a_player_is_renamed_merged_and_deleted(desk, club):
    club.scoring.new_result("Maria: 160", "Nikso: 90")
    club.matches.delete(club.matches.new("Nikos", "<b>Bo</b>").id)
    desk.goto("/desk/club/players/Maria")
    desk.get_by_label("New name").fill("Nikos")
    press(desk, "Rename")
    expect(desk.locator("#refusal")).to_contain_text("Nikos")
    desk.get_by_label("New name").fill("Maria/P")
    press(desk, "Rename")
    desk.get_by_role("link", name="Nikso").click()
    press(desk, "Merge into another player")
    desk.get_by_label("The right player").fill("Nikos")
    press(desk, "Merge")
    confirm(desk, "The name Nikso goes")
    desk.get_by_role("link", name="<b>Bo</b>").click()
    press(desk, "Delete this player")
    press(desk, "Delete")
    confirm(desk, "Delete <b>Bo</b>?")
    expect(desk.locator(".choices-list b")).to_have_text(["Maria/P", "Nikos"])


def test_house_rules_are_made_from_the_games_keys_and_become_the_clubs_game(desk, club):
    desk.goto("/desk/club/rules/xeri")
    desk.get_by_label("Name", exact=True).fill("Family")
    desk.get_by_label("Target", exact=True).fill("101")
    desk.get_by_label("The last card can make a xeri").uncheck()
    desk.get_by_label("Points for a xeri").fill("5000")
    press(desk, "Card points")
    desk.get_by_label("10D").fill("3")
    press(desk, "Save")
    expect(desk.get_by_label("Points for a xeri")).to_have_attribute("aria-invalid", "true")
    desk.get_by_label("Points for a xeri").fill("10")
    press(desk, "Save")
    expect(desk.locator("h1")).to_have_text("Family")
    assert club.matches.log()[-1].typed == (
        "Family | target=101 | last_card_xeri=false | points.10D=3 --extends xeri"
    )
    desk.locator("#notices").get_by_role("button", name="Make this the club's game").click()
    expect(desk.locator(".heading")).to_contain_text("The club's game")
    assert club.settings.get().rules == "Family"


@pytest.mark.parametrize("preset", ["xeri", "diloti", "kontsina"])
def test_every_key_of_a_capture_game_can_be_changed(desk, club, preset):
    rules, wanted = club.rules.get(preset), {}
    desk.goto(f"/desk/club/rules/{preset}")
    desk.get_by_label("Name", exact=True).fill("Ours")
    for key in rules.game.rule_keys:
        control = desk.get_by_label(key.label, exact=True)
        now = json.loads(rules.definition).get(key.key, key.default)
        if key.kind == "number":
            wanted[key.key] = 7
            control.fill("7")
        elif key.kind == "flag":
            wanted[key.key] = not now
            control.set_checked(not now)
        elif key.kind == "choice":
            wanted[key.key] = next(value for value, _ in key.choices if value != now)
            desk.locator(f"select[data-name={key.key}]").select_option(str(wanted[key.key]))
    press(desk, "Save")
    expect(desk.locator("h1")).to_have_text("Ours")
    saved = club.rules.get("Ours")
    assert json.loads(saved.definition).items() >= wanted.items()
    assert type(saved.game) is type(rules.game)
    check_page(desk)


def test_settings_can_be_emptied_and_the_language_follows_at_once(desk, club):
    club.settings.set(name="Corner Café")
    desk.goto("/desk/club/settings")
    desk.get_by_label("The club's name").fill("")
    desk.locator("[name=lang]").select_option("el")
    press(desk, "Save")
    expect(desk.locator("html")).to_have_attribute("lang", "el")
    assert club.settings.get().name is None


def test_the_log_undoes_a_line_and_asks_first_if_others_rest_on_it(desk, club):
    club.matches.new("Maria", "Nikos")
    club.scoring.round("Maria: 26", "Nikos: 9")
    desk.goto("/desk/club/log")
    desk.get_by_role("button", name="Undo change 1").click()
    expect(desk.locator("#refusal")).to_contain_text("Round · Maria: 26 · Nikos: 9")
    assert len(scores(club)) == 1
    desk.locator("#refusal button").click()
    expect(desk.locator(".log .undone")).to_have_count(2)
    lines = desk.locator(".log li")
    expect(lines.first).to_contain_text("Organiser (Chrome")
    assert scores(club) == []
    desk.locator("#notices").get_by_role("button", name="Undo").click()
    expect(lines).to_have_count(4)
    assert scores(club) == [{"Maria": 26, "Nikos": 9}]


def test_an_import_is_previewed_overruled_corrected_and_undone(desk, club):
    desk.goto("/desk/club/import")
    upload(desk, RESULTS)
    press(desk, "If the day comes first")
    expect(desk.locator("#import-preview")).to_contain_text("1 match would be added.")
    check_page(desk)
    desk.get_by_label("Column C").select_option("score2")
    desk.get_by_label("Column E").select_option("score1")
    desk.get_by_role("button", name="Import", exact=True).click()
    says(desk, "Added 1 match.")
    assert scores(club) == [{"Maria": 90, "Nikos": 160}]
    assert str(club.matches.list()[0].date) == "2026-04-03"

    expect(desk.locator("#import-preview")).to_be_empty()
    upload(desk, RESULTS.replace("3/4/2026", "2026-04-03"))
    desk.locator("[data-set*=correct]").click()
    expect(desk.locator("#import-preview")).to_contain_text("1 row corrects an earlier match.")
    desk.get_by_role("button", name="Import", exact=True).click()
    expect(desk.locator(".log li")).to_have_count(2)
    assert scores(club) == [{"Maria": 160, "Nikos": 90}]

    desk.locator(".log button").first.click()
    confirm(desk, "Undo this import?")
    expect(desk.locator(".log .undone")).to_have_count(1)
    assert scores(club) == [{"Maria": 90, "Nikos": 160}]


def test_a_backup_is_downloaded_restored_and_checked(desk, club):
    club.scoring.new_result("Maria: 160", "Nikos: 90")
    desk.goto("/desk/club/files")
    desk.get_by_label("Kind of file").select_option("csv")
    with desk.expect_download() as export:
        press(desk, "Download")
    assert "Maria" in export.value.path().read_text("utf-8")
    with desk.expect_download() as backup:
        press(desk, "Download a backup")
    club.scoring.new_result("Eleni: 160", "Kostas: 90")
    desk.get_by_label("The backup").set_input_files(backup.value.path())
    press(desk, "Restore")
    confirm(desk, "Replace every player")
    says(desk, "Restored 1 match")
    press(desk, "Check")
    says(desk, "Checked 1 match: every figure agrees")


def test_an_assistant_is_invited_kept_from_the_club_and_revoked(desk, browser, url):
    desk.goto("/desk/club/access")
    desk.get_by_label("Name").fill("Eleni")
    press(desk, "Make an invitation")
    expect(desk.locator("#link a")).to_contain_text("/desk#")
    token = desk.locator("#link a").get_attribute("href").partition("#")[2]
    desk.keyboard.press("Escape")
    with window(browser, base_url=url, **PHONE) as phone:
        sign_in(phone, url, token)
        assert phone.request.get("/desk/club/log").status == 403
        expect(desk.locator(".rows").first).to_contain_text("Eleni")
        desk.get_by_role("button", name="Revoke: Eleni").click()
        confirm(desk, "stops working at once")
        expect(phone.locator("body")).to_have_attribute("data-role", "")


def test_every_page_suits_a_phone_in_greek_and_in_the_dark(browser, club, url):
    club.tournaments.new("Cup", "Maria", "Κωνσταντίνος Παπαδόπουλος", format="single")
    club.tournaments.next("Cup")
    club.tokens.for_tables("Cup", [1])
    club.rules.house("Family", "target=101")
    club.changes.undo(club.matches.log()[-1].id)
    with window(browser, base_url=url, color_scheme="dark", **PHONE) as phone:
        sign_in(phone, url, club.tokens.for_organiser())
        for page in PAGES.split():
            assert phone.goto(f"/desk/club/{page}?lang=el").ok
            phone.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
            check_page(phone)


def test_every_kind_of_change_has_its_words():
    assert set(log_wording.ACTION_LABELS) == set(Action)
