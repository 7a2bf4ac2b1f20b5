"""Each thing that a player does on the board, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from paipu.rules.cards import read_cards
from tests.logs import SAMPLES, read, sample_matches
from tests.show.board.boards import THROWN_AWAY, TYPED

HAND = "2 2 3 3 4 4 5 6 6 6 7 8 8 9 9 T T T T J J J Q K SB HR H2"


def ends_with(text):
    return re.compile(re.escape(text) + r"\s*$")


def begun(tab):
    tab.start("hand")
    tab.enter(HAND)
    tab.enter("3 3")
    tab.enter("8 8", seat=2)
    return tab


def test_the_list_filters_and_opens_a_hand_and_leaves_its_source_alone(serve, open_tab, save):
    path = save((SAMPLES / "guandan-planted-faults.jsonl").read_bytes())
    before = path.read_bytes()
    tab = open_tab(serve(path, SAMPLES / "doudizhu.jsonl").address)
    page = tab.page
    page.select_option("#filters [name=game]", "doudizhu")
    hands = sum(len(match["hands"]) for match in sample_matches("doudizhu"))
    expect(page.locator("#count")).to_have_text(f"{hands} hands")
    page.select_option("#filters [name=violation]", "with")
    expect(page.locator("#count")).to_have_text("0 hands")
    page.select_option("#filters [name=game]", "guandan")
    tab.tap("#browse li:has(em) button >> nth=0")
    expect(page.locator(".v-verdict.faulty")).to_be_attached()
    tab.notation.fill(TYPED)
    expect(page.locator("#title")).to_contain_text("掼蛋")
    assert path.read_bytes() == before


def test_a_dropped_file_is_taken_and_its_bad_line_is_named(serve, open_tab, save):
    tab = open_tab(serve().address)
    first = (SAMPLES / "doudizhu.jsonl").read_text(encoding="utf-8").splitlines()[0]
    tab.page.set_input_files("#file", save(first + '\n{"game": \n', "club.jsonl"))
    expect(tab.page.locator("#problems")).to_contain_text("club.jsonl")
    expect(tab.page.locator("#browse li")).to_have_count(len(sample_matches("doudizhu")[0]["hands"]))


def test_a_whole_hand_takes_one_tap_a_card_and_one_a_play(serve, open_tab):
    (record,) = read(TYPED)
    plays = [action for action in record.match.hands[0].actions if action.cards]
    tab = open_tab(serve().address)
    tab.start("hand")
    tab.enter(HAND)
    for play in plays:
        tab.enter(" ".join(play.cards), play.seat)
    expect(tab.page.locator(".v-outcome")).to_be_visible()
    (entered,) = read(tab.notation.input_value())
    assert [action for action in entered.match.hands[0].actions if action.cards] == plays
    assert tab.taps == 1 + 28 + sum(play.cards.size + 1 for play in plays)


def test_an_impossible_play_is_explained_and_its_cards_stay_on_the_keypad(serve, open_tab):
    tab = begun(open_tab(serve().address))
    tab.enter("5 5", seat=3)
    expect(tab.message).to_contain_text("That cannot be.")
    expect(tab.page.locator("#chosen .v-card")).to_have_count(2)
    expect(tab.notation).to_have_value(ends_with("partner: 8 8"))
    assert tab.fits_the_screen()


def test_an_earlier_step_is_corrected_and_the_correction_undone(serve, open_tab):
    tab = begun(open_tab(serve().address))
    tab.tap(".v-moves li:has-text('plays 3 3')")
    tab.tool("correct")
    tab.enter("4 4")
    expect(tab.notation).to_have_value(ends_with("me: 4 4\npartner: 8 8"))
    tab.tool("undo")
    expect(tab.notation).to_have_value(ends_with("me: 3 3\npartner: 8 8"))


def test_the_keyboard_enters_plays_and_the_notation_moves_the_table(serve, open_tab):
    tab = begun(open_tab(serve().address))
    tab.page.set_viewport_size({"width": 1366, "height": 768})
    for key in ("0", "0", "Enter"):
        tab.page.keyboard.press(key)
    expect(tab.notation).to_have_value(ends_with("previous: 10 10"))
    tab.notation.fill(tab.notation.input_value() + "me: J J\n")
    expect(tab.page.locator(".v-text")).to_contain_text("me plays J J")
    tab.notation.fill(tab.notation.input_value() + "next: banana\n")
    expect(tab.page.locator("#notation .b-faults")).to_contain_text("banana")
    assert tab.fits_the_screen()


def test_grades_fill_in_and_a_variation_can_be_left_and_found_again(serve, open_tab):
    tab = open_tab(serve().address)
    tab.paste(TYPED)
    page = tab.page
    expect(page.locator(".v-outlook polyline").first).to_be_attached()
    tab.tap(".v-moves li >> nth=0")
    expect(page.locator("#advice:not(.stale) .b-likely .name")).to_have_text(["下家", "对家", "上家"])
    tab.tap("#advice .b-options button >> nth=0")
    expect(page.locator("#title")).to_contain_text("Variation")
    expect(page.locator("#prompt")).to_contain_text("Your move")
    line = tab.notation.input_value()
    tab.tap("#back")
    expect(tab.notation).to_have_value(TYPED)
    tab.tap("#variations a")
    expect(tab.notation).to_have_value(line)


@pytest.mark.parametrize(("answer", "verdict"), [("2", "Well played"), ("4 4", "Not this one")])
def test_a_quiz_tells_nothing_until_a_move_is_made(serve, open_tab, answer, verdict):
    tab = open_tab(serve().address)
    tab.paste(THROWN_AWAY)
    tab.tool("quiz")
    expect(tab.page.locator("#title")).to_have_text("Quiz 1 of 1")
    expect(tab.page.locator("#verdict")).to_be_empty()
    assert tab.fits_the_screen()
    tab.enter(answer)
    expect(tab.page.locator("#verdict h3")).to_have_text(verdict)


def test_a_puzzle_is_set_up_and_won_against_the_solver(serve, open_tab):
    tab = open_tab(serve().address)
    tab.start("puzzle")
    for seat, cards in enumerate(("4 4 2", "6 6")):
        tab.page.select_option("#deed", "holds")
        tab.enter(cards, seat)
    tab.tool("play_on")
    expect(tab.page.locator("#prompt")).to_contain_text("Your move")
    expect(tab.page.locator("#advice")).to_be_hidden()
    tab.enter("2")
    tab.enter("4 4")
    expect(tab.notation).to_have_value(ends_with("landlord: 4 4"))
    expect(tab.page.locator(".v-outcome")).to_be_visible()


def test_a_hand_against_the_bots_ends_in_its_review(serve, open_tab):
    tab = open_tab(serve().address)
    tab.start("game", "doudizhu")
    page = tab.page
    with page.expect_response("**/api/tap?*"):
        tab.tap("#keys button >> nth=-1") if page.locator("#keys .wide").count() else tab.enter("")
    while page.locator("#keypad").is_visible():
        page.wait_for_selector("#who button, .v-outcome")
        lowest = page.locator(".v-near .v-place > .v-cards [data-card] >> nth=-1")
        if page.locator("#who button:disabled").count():
            lowest.tap()
        if page.locator("#keypad").is_visible():
            tab.enter("")
    expect(page.locator(".v-outlook")).to_be_visible()
    (record,) = read(tab.notation.input_value())
    assert [cards.size for cards in record.match.hands[0].deal] == [17, 17, 17]


def test_nothing_is_lost_to_a_reload_or_a_stopped_server(serve, open_tab):
    served = serve()
    tab = begun(open_tab(served.address))
    tab.cards("K K")
    tab.page.reload()
    expect(tab.page.locator("#chosen .v-card")).to_have_count(2)
    served.stop()
    tab.notation.fill(text := tab.notation.input_value() + "previous: 9 9\n")
    expect(tab.message).to_contain_text("paipu serve")
    address = tab.page.url
    tab.page.close()
    serve(port=served.port)
    again = open_tab(address)
    expect(again.notation).to_have_value(text)
    expect(again.page.locator(".v-text")).to_contain_text("previous plays 9 9")


def test_a_second_tab_does_not_write_over_the_first(serve, open_tab):
    first = begun(open_tab(serve().address))
    second = open_tab(first.page.url)
    expect(second.notation).to_have_value(ends_with("partner: 8 8"))
    first.enter("9 9", seat=3)
    second.notation.fill(second.notation.input_value() + "previous: K K\n")
    expect(second.page.locator(".v-text")).to_contain_text("previous plays K K")
    first.page.reload()
    expect(first.notation).to_have_value(ends_with("previous: 9 9"))


def test_a_hand_is_saved_in_each_form(serve, open_tab, tmp_path, cli):
    tab = open_tab(serve().address)
    tab.paste(TYPED)
    saved = {}
    for form in ("text", "log", "page"):
        with tab.page.expect_download() as download:
            tab.page.select_option("#keep", form)
        download.value.save_as(saved.setdefault(form, tmp_path / download.value.suggested_filename))
    tab.page.select_option("#keep", "store")
    expect(tab.message).to_contain_text("Saved")
    assert saved["text"].read_text(encoding="utf-8") == TYPED
    (record,) = read(saved["log"].read_text(encoding="utf-8"))
    assert record.match.hands[0].deal[0] == read_cards(HAND)
    assert cli("audit", tmp_path / "board" / "store").status == 0
    expect(open_tab(saved["page"].as_uri()).page.locator(".v-near .v-card")).to_have_count(27)


def test_names_and_comments_stay_text_in_chinese_too(serve, open_tab):
    name = "<img src=x onerror=alert(1)>"
    tab = open_tab(serve().address + "?lang=zh")
    tab.paste(f"斗地主\n玩家：{name}, 乙, 丙\n第1局\n乙是地主\n乙：3 # {name}\n")
    expect(tab.page.locator(".v-near .v-plate b")).to_have_text(name)
    expect(tab.page.locator("[data-tool=undo]")).to_have_text("撤销")
    assert tab.page.locator("img").count() == 0
