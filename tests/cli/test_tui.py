import asyncio
import json
import re
import tomllib
from collections import Counter
from pathlib import Path

import polars as pl
import pytest
from rich.cells import cell_len
from textual.widgets import OptionList

from paipu.coach.reviews import Coach
from paipu.show.view import Library
from paipu.store.gather import Gathered
from paipu.store.ingest import Settings
from paipu.store.reviews import Kept
from paipu.store.workers import ALONE
from paipu.words.errors import PaipuError
from paipu_cli.tui import ReplayApp
from tests.coach.hindsight.test_review import PAIR_FIRST
from tests.logs import ROOT, actions, doudizhu, gandengyan, guandan, position, sample_matches, simulated
from tests.show.view.test_replay import RIVALS, UNDERPAID, UNSEEN

GAMES = ("guandan", "doudizhu", "gandengyan")
SMALL, LARGE = (80, 24), (120, 36)
PIPS = dict(zip("SHCD", "♠♥♣♦", strict=True))

ENDGAME = position(
    ["S3 S9 C9 D9 H2 SK", "S4 DQ", "S5 CJ", "S6 D7"],
    "0 S3, 1 S4, 2 pass, 3 pass, 0 S9 C9 D9 H2, 1 pass, 2 pass, 3 pass, 0 SK",
    level="2",
)
TOO_LOW = position(["S9 SK", "S4 DQ", "S5 CJ", "S6 D7"], "0 S9, 1 S4", level="2")


@pytest.fixture
def library_of(tmp_path):
    alive = []

    def build(*logs):
        path = tmp_path / f"{len(alive)}.jsonl"
        path.write_text("\n".join(json.dumps({"id": "m"} | log) for log in logs), "utf-8")
        alive.append(Gathered([str(path)], Settings()))
        return Library(alive[-1].batches, alive[-1].tables)

    return build


def on_screen(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


def drive(app, script, size=LARGE):
    async def run():
        async with app.run_test(size=size) as pilot:
            await pilot.pause()
            return await script(pilot)

    return asyncio.run(run())


def app_of(library, *place, **options):
    """Its coach has no store, and so keeps its reviews in memory."""
    return ReplayApp(library, Coach(Kept(Path("no-store")), ALONE, "quick", 10_000), *place, **options)


def screens(app, *presses, size=LARGE):
    """The screen at the start, and after each of `presses`, which are keys with spaces between."""

    async def script(pilot):
        seen = [on_screen(app)]
        for keys in presses:
            await pilot.press(*keys.split())
            await pilot.pause()
            seen.append(on_screen(app))
        return seen

    return drive(app, script, size)


def step_on(screen):
    found = re.search(r"^ Step (\d+)", screen, re.MULTILINE)
    return int(found[1]) if found else 0


def pips_on_table(screen):
    return Counter(re.findall("[♠♥♣♦]", "".join(screen.splitlines()[2:])))


def pips_of(cards):
    return Counter(PIPS[card[0]] for card in cards.split() if card not in ("SB", "HR"))


@pytest.mark.parametrize("size", [SMALL, LARGE])
@pytest.mark.parametrize("game", GAMES)
def test_the_whole_deal_is_in_sight_and_the_outcome_only_at_the_end(library_of, game, size):
    log = sample_matches(game)[0]
    hand = log["hands"][0]
    deal, end, home = screens(app_of(library_of(log), log["id"]), "end", "home", size=size)
    assert pips_on_table(deal) == pips_of(" ".join(hand["deal"]))
    for name, cards in zip(log["players"], hand["deal"], strict=True):
        assert re.search(rf"{name} .*\b{len(cards.split())} cards", deal)
    assert "Won by" not in deal
    assert "Won by" in end
    assert step_on(end) == len(hand["actions"])
    assert home == deal


def test_keys_go_by_step_and_by_trick_and_stop_at_the_ends(library_of):
    app = app_of(library_of(guandan(ENDGAME)), "m")
    seen = screens(app, "left", "right right", "down", "right", "left", "up", "up")
    assert list(map(step_on, seen)) == [0, 0, 2, 9, 9, 8, 1, 0]


def test_jumps_go_on_into_later_hands(library_of):
    app = app_of(library_of(guandan(ENDGAME, TOO_LOW, ENDGAME)), "m")
    _, bomb, violation, later, none, back, on = screens(app, "b", "v", "b", "b", "pageup", "pagedown")
    places = [
        (re.search(r"Hand (\d) of 3", screen)[1], step_on(screen))
        for screen in (bomb, violation, later, back, on)
    ]
    assert places == [("1", 5), ("2", 2), ("3", 5), ("2", 0), ("3", 0)]
    assert "! Violation" in violation
    assert "no later bomb" in none


def test_t_finds_the_first_tribute(library_of):
    log = sample_matches()[0]
    number, paid = next(
        (number, action)
        for number, hand in enumerate(log["hands"], start=1)
        for action in hand["actions"]
        if action["type"] == "tribute"
    )
    _, screen = screens(app_of(library_of(log), log["id"]), "t")
    assert f"Hand {number} of" in screen
    assert re.search(rf"bot-{paid['seat']} pays \S+ to bot-{paid['to']}", screen)


@pytest.mark.parametrize(("size", "wild"), [(SMALL, "2♥*=9"), (LARGE, "2=9")])
def test_the_play_to_beat_shows_what_its_wild_stands_for(library_of, size, wild):
    (screen,) = screens(app_of(library_of(guandan(ENDGAME)), "m", index=6), size=size)
    assert wild in screen
    assert re.search("Seat 0 .*To beat", screen)
    assert screen.count("To beat") == 1


def test_the_counter_takes_off_what_was_played_and_what_the_seat_holds(library_of):
    partly_seen = ENDGAME | {"deal": [*ENDGAME["deal"][:3], None]}
    (screen,) = screens(app_of(library_of(guandan(partly_seen)), "m", index=5, seat=1))
    ranks, counts = re.search(r"Unseen (.*)\n *at most(.*)", screen).groups()
    left = dict(zip(ranks.split(), counts.split(), strict=True))
    assert (left["9"], left["Q"], left["K"]) == ("5", "7", "8")


def test_an_undue_pass_leaves_the_play_to_beat_and_a_table_that_does_not_add_up_says_so(library_of):
    log = guandan(position(["S3 S4", "S9 SA", "S5", "S6"], "0 SK, 0 pass refused, 1 SA"))
    refused, later = screens(app_of(library_of(log), "m", index=2), "right")
    assert re.search("Seat 0 .*Refused", refused, re.DOTALL) and re.search("Seat 0 .*To beat", refused)
    assert "Seat 0 has 1 card, but 2 are shown" in later


def test_the_kitty_and_the_roles_wait_for_the_auction(library_of):
    log = sample_matches("doudizhu")[0]
    assert log["hands"][0]["kitty"] == "D3 DJ DA"
    before, after = screens(app_of(library_of(log), log["id"], index=3), "right")
    assert "Kitty ▒▒▒" in before
    assert "Landlord" not in before
    assert "Kitty A♦ J♦ 3♦" in after
    assert "bot-0  Landlord · 20 cards" in after


def test_a_click_on_a_move_goes_to_it(library_of):
    app = app_of(library_of(guandan(ENDGAME)), "m")

    async def script(pilot):
        await pilot.click("#moves", offset=(8, 6))
        await pilot.press("right")
        return on_screen(app)

    assert step_on(drive(app, script)) == 6


@pytest.mark.parametrize("size", [SMALL, LARGE])
@pytest.mark.parametrize("game", GAMES)
def test_seat_view_is_the_same_whatever_is_hidden_or_still_to_come(library_of, game, size):
    log, other = sample_matches(game)[0], sample_matches(game)[0]
    hand = other["hands"][0]
    hand["actions"] = hand["actions"][:8]
    hand.pop("result", None)
    shown = {card for action in hand["actions"] for card in action.get("cards", "").split()}
    first, second = (hand["deal"][seat].split() for seat in (0, 2))
    ours = next(n for n, card in enumerate(first) if card not in shown)
    theirs = next(n for n, card in enumerate(second) if card not in {*shown, first[ours]})
    first[ours], second[theirs] = second[theirs], first[ours]
    hand["deal"][0], hand["deal"][2] = " ".join(first), " ".join(second)
    seen, seen_in_other = (
        screens(
            app_of(library_of(shown), log["id"], seat=1),
            "s",
            "right right right",
            "right right",
            size=size,
        )
        for shown in (log, other)
    )
    assert seen == seen_in_other
    assert pips_on_table(seen[1]) == pips_of(hand["deal"][1])
    assert f"×{len(first)}" in seen[1]


def test_seat_view_hides_the_card_that_another_seat_draws(library_of):
    log = sample_matches("gandengyan")[0]
    assert log["hands"][0]["actions"][4] == {"seat": 3, "type": "draw", "cards": "H8"}
    everything, seat_0 = screens(app_of(library_of(log), log["id"], index=5), "s")
    assert "bot-3 draws 8♥" in everything
    assert "bot-3 draws a card" in seat_0
    assert "Draws 8" not in seat_0
    assert pips_on_table(seat_0) == pips_of(log["hands"][0]["deal"][0])


def test_s_goes_round_the_seats_and_back_to_all_cards(library_of):
    seen = screens(app_of(library_of(guandan(ENDGAME)), "m", index=2), *"sssss")
    assert all(f"As seen by Seat {seat}" in seen[seat + 1] for seat in range(4))
    assert seen[5] == seen[0]


@pytest.mark.parametrize("size", [SMALL, LARGE])
def test_markup_and_escapes_stay_text(library_of, size):
    hand = TOO_LOW | {"actions": [actions("0 S9")[0] | {"comment": "[@click=app.quit]x[/]\x1b[2J"}]}
    log = guandan(hand, id="[/i]\x1b[31m", players=["[bold]a", "[/]", "\x1b[5mc", "d"])
    table, picker = screens(app_of(library_of(log), log["id"], index=1), "m", size=size)
    for text in ("[bold]a plays 9♠", "[/]", r"\x1b[5mc", r"[@click=app.quit]x[/]\x1b[2J", r"[/i]\x1b[31m"):
        assert text in table
    assert r"[/i]\x1b[31m" in picker
    assert "\x1b" not in table + picker


@pytest.mark.parametrize("size", [SMALL, LARGE])
def test_columns_line_up_with_chinese_names(library_of, size):
    log = guandan(ENDGAME, players=["张三", "欧阳娜娜" * 12, "Al", "王"])
    (screen,) = screens(app_of(library_of(log), "m", index=4), size=size)
    lines = screen.splitlines()
    assert set(map(cell_len, lines)) == {size[0]}
    passes = [line.partition("Pass")[0] for line in lines if "cards" in line and "Pass" in line]
    assert len(passes) == 2
    assert len(set(map(cell_len, passes))) == 1


def test_six_seats_fit_a_small_terminal(library_of):
    deal = ["S3 S4 S5 S6 S7 S8", "H3 H4 H5 H6 H7", "C3 C4 C5 C6 C7", "D3 D4 D5 D6 D7"]
    deal += ["S9 ST SJ SQ SK", "H9 HT HJ HQ HK"]
    log = gandengyan({"dealer": 0, "deal": deal, "actions": actions("0 S3, 1 H4")}, players=list("abcdef"))
    (screen,) = screens(app_of(library_of(log), "m"), size=SMALL)
    assert pips_on_table(screen) == pips_of(" ".join(deal))
    assert "Talon 23 cards" in screen


@pytest.mark.parametrize(("hands", "said"), [([], "no hands"), ([{"landlord": 0}], "The deal")])
def test_every_key_is_safe_with_nothing_to_replay(library_of, hands, said):
    app = app_of(library_of(doudizhu(*hands)), "m")
    keys = "left right up down pageup pagedown home end b t v j k s m enter question_mark escape"
    assert all(said in screen for screen in screens(app, keys))


def test_a_hand_that_is_not_there_is_an_error(library_of):
    with pytest.raises(PaipuError, match="no hand 2"):
        app_of(library_of(guandan(ENDGAME)), "m", hand=2)


def test_the_picker_filters_and_opens_a_hand(library_of):
    library = library_of(guandan(ENDGAME), simulated(game="doudizhu")[0] | {"id": "Quiz"})
    _, nothing, found, opened = screens(
        app_of(library, "m"), "m left_square_bracket enter", "backspace q u", "tab down enter"
    )
    assert "No match fits" in nothing
    assert "1 of 1" in found
    assert "Match Quiz" in opened
    assert "Hand 2 of 3" in opened


def test_a_fixed_seat_does_not_open_a_match_that_lacks_it(library_of):
    library = library_of(guandan(ENDGAME), simulated(game="doudizhu")[0] | {"id": "z"})
    _, screen = screens(app_of(library, "m", seat=3), "m z enter")
    assert "Match m" in screen
    assert "There is no seat 3" in screen


def test_the_picker_lists_only_a_window_of_many_matches(library_of):
    library = library_of(guandan(ENDGAME))
    app = app_of(library, "m")
    ids = pl.select(match=pl.format("id-{}", pl.int_range(100_000)))
    library.matches = ids.join(library.matches.drop("match"), how="cross")

    async def script(pilot):
        await pilot.press("m", *["pagedown"] * 8)
        await pilot.pause()
        return app.screen.query_one("#matches", OptionList).option_count, on_screen(app)

    listed, screen = drive(app, script)
    assert listed < 1000
    assert "121 of 100,000" in screen
    assert "id-120 " in screen


def test_q_quits(library_of):
    app = app_of(library_of(guandan(ENDGAME)), "m")

    async def script(pilot):
        await pilot.press("q")
        return app.return_code

    assert drive(app, script) == 0


def test_the_chinese_words_have_the_same_keys():
    def keys(table):
        return {key: keys(value) if isinstance(value, dict) else None for key, value in table.items()}

    english, chinese = (
        tomllib.loads((ROOT / "analyzer/paipu/words" / language / "tui.toml").read_text("utf-8"))
        for language in ("en", "zh")
    )
    assert keys(chinese) == keys(english)


def test_a_review_marks_the_mistake_and_its_better_line_can_be_stepped_through(library_of):
    app = app_of(library_of(guandan(PAIR_FIRST)), "m")

    async def script(pilot):
        await pilot.press("r")
        await app.workers.wait_for_complete()
        seen = []
        for keys in ("x", "l", "end", "l", "l left right", "s"):
            await pilot.press(*keys.split())
            await pilot.pause()
            seen.append(on_screen(app))
        return seen

    mistake, better, end, back, again, seat_view = drive(app, script)
    assert step_on(mistake) == 1 and "Better is 9♠ 9♦" in mistake
    assert "Better line" in better and "a pair of 9s" in better
    assert "This line ends in a win for Seat 0 and Seat 2 by 1 level." in end
    assert mistake == back == again
    assert "A blunder" in mistake and "??" in mistake and "Seat 0 expects ▁▁▁ -3.00 levels" in mistake
    assert "A blunder" in seat_view and "indsight" not in seat_view


def test_a_review_is_asked_for_and_then_told_once_without_covering_anything(library_of):
    app = app_of(library_of(guandan(PAIR_FIRST)), "m")

    async def script(pilot):
        await pilot.press("x")
        before = on_screen(app)
        await pilot.press("r")
        await app.workers.wait_for_complete()
        await pilot.pause()
        return before, on_screen(app)

    before, after = drive(app, script, SMALL)
    assert "not reviewed yet" in before
    assert after.count("Seat 0: 1 blunder in 1 choice") == 1
    assert "Not yet played" in after and "q quit" in after


def test_a_question_mark_explains_the_keys_and_the_signs(library_of):
    start, help_, back = screens(app_of(library_of(guandan(ENDGAME)), "m"), "question_mark", "q", size=SMALL)
    assert "A step back or on" in help_ and "A wild" in help_
    assert back == start


def test_moves_stay_readable_in_a_small_terminal(library_of):
    hand = {
        "previous_order": [0, 1, 2, 3],
        "actions": actions("3 pays HR to 0, 0 returns S3 to 3, 3 ST HT CT"),
    }
    (screen,) = screens(
        app_of(library_of(guandan(hand, players=["northwest", "b", "c", "d"])), "m"), size=SMALL
    )
    assert re.findall(r"[123][ ┌][ T] \S+ +(.*?) *│$", screen, re.MULTILINE) == ["pays JK", "back 3", "TTT"]


def test_a_name_in_two_seats_keeps_its_seat_however_short_the_room(library_of):
    players = [name * 9 for name in RIVALS]
    (screen,) = screens(app_of(library_of(guandan(ENDGAME, players=players)), "m"), size=SMALL)
    assert re.search(r"riv\w*…#1  Team 1", screen) and re.search(r"riv\w*…#3 Pass", screen)


def test_a_wrong_score_is_at_the_result_and_an_unseen_position_has_no_counts(library_of):
    _, result = screens(app_of(library_of(UNDERPAID), "m"), "v")
    assert re.search("! +The result", result) and not re.search("To beat.*!.*rocket", result)
    (unseen,) = screens(app_of(library_of(UNSEEN), "m"))
    assert unseen.count("? cards") == unseen.count("×?") == 4


def test_a_fixed_player_is_followed_into_another_match(library_of):
    library = library_of(
        guandan(ENDGAME, players=list("abcd")), guandan(TOO_LOW, id="z", players=list("bcda"))
    )
    first, second = screens(app_of(library, "m", seat="a"), "m z enter")
    assert "As seen by a" in first and "As seen by a" in second
    assert pips_on_table(second) == pips_of(TOO_LOW["deal"][3])
