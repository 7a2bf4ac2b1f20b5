"""The replay page in real Chromium."""

from pathlib import Path

import pytest

from tests.coach.hindsight.test_review import PAIR_FIRST
from tests.logs import actions, deal_with, doudizhu, guandan, position, scored, simulated
from tests.show.view.test_replay import RIVALS, UNDERPAID, UNSEEN
from tests.show.view.views import sample

HOSTILE = "</script><img src=x onerror=alert(1)>"


@pytest.fixture
def opened(cli, save, page):
    def open_(log, *options):
        assert cli("replay", save(log), "--html", "page.html", *options).status == 0
        page.goto(Path("page.html").absolute().as_uri())
        return page

    return open_


def hand_of(page, seat):
    return sorted(
        page.locator(f'[data-seat="{seat}"] > .v-cards [data-card]').evaluate_all(
            "all => all.map(card => card.dataset.card)"
        )
    )


def text_of(page, selector):
    return page.locator(selector).inner_text().replace("\ufe0e", "")


def step_of(page):
    return page.locator(".v-moves .current small").inner_text()


@pytest.mark.parametrize("game", ["guandan", "doudizhu", "gandengyan"])
def test_stepping_through_a_hand_takes_the_cards_from_the_seats(opened, game):
    (match,) = simulated(game=game)
    hand, page = match["hands"][0], opened(match)
    assert [hand_of(page, seat) for seat in range(len(hand["deal"]))] == [
        sorted(cards.split()) for cards in hand["deal"]
    ]
    page.keyboard.press("ArrowRight")
    assert step_of(page) == "1"
    page.keyboard.press("End")
    assert (step_of(page), hand_of(page, hand["actions"][-1]["seat"])) == (str(len(hand["actions"])), [])
    assert page.locator(".v-outcome").inner_text().startswith("Won by")
    page.keyboard.press("PageDown")
    assert hand_of(page, 1) == sorted(match["hands"][1]["deal"][1].split())
    page.locator('.v-chart [data-hand="3"]').click()
    assert hand_of(page, 1) == sorted(match["hands"][2]["deal"][1].split())
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_keys_go_by_trick_and_to_the_next_bomb_and_violation(opened):
    script = "0 S3, 1 pass, 2 pass, 3 pass, 0 S9, 1 S8 C8 D8 H2, 2 S4"
    page = opened(guandan(position(["S3 S9 SA", "S8 C8 D8 H2 CA", "S4 HA", "DA"], script)))
    steps = []
    for key in ("ArrowDown", "ArrowDown", "ArrowUp", "b", "v"):
        page.keyboard.press(key)
        steps.append(step_of(page))
    assert steps == ["1", "5", "1", "6", "7"]
    assert page.locator('[data-seat="1"] .v-play .wild em').inner_text() == "=8"
    assert page.locator(".v-remark").all_inner_texts()[1] == "Legal here: a pass."


def test_a_link_opens_at_its_step_and_its_seat(opened):
    page = opened(simulated()[0], "--hand", 2, "--step", 9)
    assert step_of(page) == "9"
    page.keyboard.press("ArrowRight")
    page.locator(".v-seat").select_option(index=3)
    link = page.evaluate("location.href")
    page.goto("about:blank")
    page.goto(link)
    assert (step_of(page), page.locator(".v-hand").input_value()) == ("10", "Hand 2")
    assert [bool(hand_of(page, seat)) for seat in range(4)] == [False, False, True, False]
    assert page.locator(".v-moves li:visible").count() == 11


def test_a_swipe_steps_and_autoplay_goes_on_by_itself(opened, page):
    page.clock.install()
    opened(simulated()[0])
    box = page.locator(".v-table").bounding_box()
    page.mouse.move(box["x"] + 250, box["y"] + 200)
    page.mouse.down()
    page.mouse.move(box["x"] + 100, box["y"] + 200)
    page.mouse.up()
    assert step_of(page) == "1"
    page.keyboard.press("Space")
    page.clock.run_for(5000)
    assert int(step_of(page)) > 4


def test_in_seat_view_the_kitty_lies_face_down_until_it_is_taken_and_the_counter_counts(opened):
    deal = ["33344455566677788", "9999TTTJJJQQQKKK3", "45678TJQKAAAA2222"]
    hand = {"deal": deal, "kitty": "8 SB HR", "actions": actions("0 bids 3, 0 HR")}
    page = opened(doudizhu(hand), "--seat", 1)

    def unseen(rank):
        return page.locator(f'.v-counter [data-rank="{rank}"]').inner_text().split()[-1]

    assert page.locator(".v-centre .back").count() == 3
    assert (unseen("9"), unseen("T"), unseen("HR"), page.locator(".v-seat").is_disabled()) == (
        "0",
        "1",
        "1",
        True,
    )
    page.keyboard.press("End")
    assert (page.locator(".v-centre [data-card]").count(), unseen("HR"), hand_of(page, 0)) == (3, "0", [])


def test_names_comments_and_tags_stay_text(opened):
    hand = {"actions": [actions("0 S3")[0] | {"comment": HOSTILE, "tags": {"q": 0.5}}]}
    page = opened(guandan(hand, id=HOSTILE, players=[HOSTILE, "b", "c", "d"]), "--step", 1)
    assert page.locator(".v-remark.comment").all_inner_texts() == [HOSTILE, "q: 0.5"]
    assert (page.locator("img").count(), page.locator('[data-seat="0"] .v-plate b').text_content()) == (
        0,
        HOSTILE,
    )


def test_a_match_of_twenty_hands_is_under_500_kb(cli, save):
    cli("replay", save(simulated(rules="duplicate", hands=20)), "--html", "page.html")
    assert Path("page.html").stat().st_size < 500_000


def test_a_mistake_leads_into_its_better_line_which_has_an_address_and_no_seat_view(opened):
    page = opened(guandan(PAIR_FIRST), "--review")
    page.keyboard.press("x")
    assert "Better is ♠9 ♦9" in text_of(page, ".v-says .hindsight")
    page.get_by_text("Show the better line").click()
    assert hand_of(page, 0) == ["S3"]
    page.keyboard.press("End")
    page.reload()
    assert page.locator(".v-outcome").inner_text().startswith("This line ends in a win for Seat 0")
    page.keyboard.press("l")
    assert (step_of(page), hand_of(page, 0)) == ("1", ["D9", "S9"])
    page.locator(".v-seat").select_option(index=1)
    page.keyboard.press("l")
    assert hand_of(page, 0) == ["D9", "S9"]
    assert page.locator(".hindsight:visible").count() == 0


def test_the_coachs_grades_have_a_graph_and_are_for_their_own_seat_alone(opened):
    page = opened(guandan(PAIR_FIRST), "--review")
    assert page.locator(".v-outlook > div > svg polyline").count() == 2  # Seats 0 and 1 had a choice.
    page.get_by_role("button", name="Mistake").click()
    assert (
        "A blunder" in text_of(page, ".v-says .mistake") and text_of(page, ".v-moves .current .grade") == "??"
    )
    page.locator(".v-seat").select_option(index=2)
    assert page.locator(".v-outlook > div > svg polyline").count() == 1
    assert page.locator(".v-says .mistake, .v-moves .grade").count() == 0


def test_a_reviewed_page_of_one_seat_is_the_same_however_the_hidden_cards_lie(cli, save):
    (match,) = simulated(game="doudizhu", hands=1)
    hand, pages = match["hands"][0], []
    hand["actions"] = [action for action in hand["actions"] if action["type"] == "bid"]
    del hand["result"]
    for _ in range(2):
        cli("replay", save(match), "--seat", 0, "--review", "--effort", "quick", "--html", "page.html")
        pages.append(Path("page.html").read_text("utf-8"))
        hand["deal"][1:] = hand["deal"][:0:-1]
    assert pages[0] == pages[1] and "Expected result in points" in pages[0]


@pytest.mark.parametrize(
    "link", ["#match=another&hand=1&step=1", "#match=m&hand=2&step=1", "#match=m&hand=1&step=99"]
)
def test_a_link_to_a_hand_that_is_not_on_the_page_says_so(opened, link):
    page = opened(guandan(PAIR_FIRST, id="m"))
    assert not page.locator(".v-missing").is_visible()
    address = page.url.partition("#")[0]
    page.goto("about:blank")
    page.goto(address + link)
    assert "not on this page" in page.locator(".v-missing:visible").inner_text()
    page.keyboard.press("ArrowRight")
    assert page.locator(".v-table").is_hidden() and page.url == address + link
    page.get_by_text("Show what this page holds").click()
    assert hand_of(page, 0) == ["D9", "S3", "S9"]


def test_a_refused_try_lies_beside_the_play_to_beat_for_one_step(opened):
    page = opened(sample("guandan-refused-try"), "--step", 2)

    def in_front(selector):
        cards = page.locator(f'[data-seat="0"] .v-play{selector} [data-card]')
        return cards.evaluate_all("cards => cards.map(card => card.dataset.card)")

    assert (in_front(":not(.beaten, .set-aside)"), in_front(".set-aside")) == (["S5", "D5"], ["S9", "D9"])
    page.keyboard.press("ArrowRight")
    assert in_front("") == ["S5", "D5"]


def test_a_table_that_does_not_add_up_says_so_at_every_step_but_not_to_other_seats(opened):
    page = opened(guandan(position(["S3 S4", "S9 SA", "S5", "S6"], "0 SK, 1 SA, 2 pass")), "--step", 3)
    assert text_of(page, ".v-doubts").startswith("Seat 0 has 1 card, but 2 are shown")
    page.locator(".v-seat").select_option(index=2)
    assert page.locator(".v-doubts").count() == 0


def test_the_chart_draws_no_line_across_levels_that_are_not_known(opened):
    hands = [scored("0123"), scored("0"), scored("0"), scored("0123", levels=["9", "2"])]
    page = opened(guandan(*hands))
    assert page.locator(".v-chart path").first.get_attribute("d").count("M") == 2


def test_a_wrong_score_marks_the_result_and_not_the_last_play(opened):
    page = opened(UNDERPAID)
    assert text_of(page, ".v-verdict") == "1 violation in this hand."
    page.keyboard.press("v")
    page.reload()
    assert text_of(page, ".v-text") == text_of(page, ".v-moves li:has(.violation) span") == "The result"
    assert (page.locator(".v-play.bomb").count(), page.locator(".v-play.violation").count()) == (1, 0)
    assert page.locator('.v-play [data-card="SB"] b').inner_text() == "j\no\nk\ne\nr"


def test_a_tribute_left_unpaid_does_not_outline_the_leaders_play(opened):
    hand = {
        "previous_order": [0, 1, 2, 3],
        "level": "2",
        "deal": deal_with("HR HR", "", "", ""),
        "actions": actions("0 HR"),
    }
    page = opened(guandan(hand), "--step", 1)
    assert "before seat 3 had paid" in text_of(page, ".v-remark.violation")
    assert text_of(page, ".v-previous") == "Previous hand: 1st Seat 0, 2nd Seat 1, 3rd Seat 2, 4th Seat 3"
    assert page.locator(".v-play.violation").count() == 0


def test_an_unseen_hand_in_a_position_has_a_question_mark_for_its_count(opened):
    page = opened(UNSEEN)
    assert (text_of(page, ".v-text"), page.locator(".v-count").all_inner_texts()) == (
        "The position",
        ["?"] * 4,
    )


def test_a_page_of_one_hand_holds_no_other_and_says_what_the_audit_found_in_it(opened):
    (match,) = simulated()
    match["hands"][2]["actions"] += actions("0 pass")
    page = opened(match | {"played_at": "2025-03-08"}, "--hand", 2)
    assert page.locator(".v-hand option").all_inner_texts() == ["Hand 2"]
    assert text_of(page, ".v-verdict") == "No violation in this hand."
    assert text_of(page, ".v-evidence").startswith(
        "Checked with all cards known. Source: log.jsonl, line 1. Played 2025-03-08. Rules: standard."
    )
    assert page.locator('[data-do="violation"]').is_disabled() and page.locator(".v-chart").is_hidden()


def test_cards_in_a_finding_are_drawn_and_names_and_comments_are_not(opened):
    hand = position(["SA SK", "ST DQ", "S5", "S6"], "0 SA, 1 ST", level="2")
    hand["actions"][1]["comment"] = "ST \x02SA\x03"
    page = opened(guandan(hand, players=["a", "ST", "c", "d"]), "--step", 2)
    assert text_of(page, ".v-text") == "2. ST plays ♠10: a single 10"
    assert text_of(page, ".v-remark.violation").startswith("ST (seat 1) played a single 10 (♠10) on")
    assert text_of(page, ".v-remark.comment") == r"ST \x02SA\x03"


def test_a_name_in_two_seats_has_its_seat_on_the_plate(opened):
    page = opened(guandan(PAIR_FIRST, players=RIVALS))
    assert ["seat" in text_of(page, f'[data-seat="{seat}"] .v-plate') for seat in range(4)] == [
        False,
        True,
    ] * 2
    assert "rival (seat 3)" in page.locator(".v-seat option").all_inner_texts()


def test_a_review_that_finds_nothing_says_that_it_ran(opened):
    page = opened(guandan(position(["S9", "SK", "S4", "SQ"], "0 S9, 1 SK", level="2")), "--review")
    assert "no mistake from step 1 on" in text_of(page, ".v-review")
    page.locator(".v-seat").select_option(index=1)
    assert "indsight" not in text_of(page, ".v-review")
