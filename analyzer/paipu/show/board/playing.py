"""Play against the bots: a whole hand, a variation of one that was entered, or a puzzle."""

import random
import secrets
from collections.abc import Sequence

from msgspec.structs import replace

from paipu.audit.course import Moment
from paipu.coach.grading.model import EFFORTS
from paipu.engine.exact import solved
from paipu.engine.expert import Expert
from paipu.engine.solvable import why_unsolvable
from paipu.engine.solver import Solver
from paipu.engine.unseen import Unseen
from paipu.log import Action, Hand, Match
from paipu.log.recording import logged_hand, logged_move
from paipu.rules.cards import NO_CARDS, RANKS, Talon, read_cards, total
from paipu.rules.doudizhu import DoudizhuState
from paipu.rules.games import GAMES
from paipu.rules.gandengyan import GandengyanState
from paipu.rules.holdings import Holding
from paipu.rules.move import Move
from paipu.rules.state import HandState
from paipu.show.board.analysis import question_at_frame
from paipu.show.board.entering import Tap
from paipu.show.board.moves import move_of
from paipu.show.board.past import as_it_began, make_up_the_past
from paipu.show.board.reading import opened, opened_text, text_of
from paipu.show.board.studies import Hidden, Study
from paipu.words import say
from paipu.words.errors import PaipuError


def new_game(match: Match) -> Study:
    """`match` is a new one, of which the user plays seat 0."""
    game, (blank,) = GAMES[match.game], match.hands
    table = game.table(game.rules.resolve(None), RANKS[blank.level or "2"], len(match.players or ()))
    dealt = game.deal(table, random.Random(secrets.randbits(64)))
    whole = logged_hand(dealt, dealt)
    hand = replace(whole, deal=(dealt.holdings[0].known, *[None] * (table.seats - 1)), kitty=None, talon=None)
    match = replace(match, hands=[hand], tags={"bots": "expert"})
    return _after_the_bots(Study(kind="game", text="", seat=0, hidden=_hidden(dealt, 0)), match, hand, dealt)


def variation(study: Study, frame: int) -> Study:
    """From that frame, for the seat on turn. Cards that the log does not show are dealt to fit the play."""
    source = opened(study)
    view = source.subject.view
    state, done = view.frames[frame].state, view.actions_through(frame)
    if question_at_frame(source, frame).view.phase != "play":
        raise PaipuError("board.only_from_play")
    match, hand = source.to_edit()
    hand.actions = _as_logged(source.course.moments[:done])
    hand.result, hand.ruling, hand.gaps = None, None, ()
    match = replace(match, hands=match.hands[: view.number], winner=None, final_levels=None, stopped=False)
    filled = state
    if None in source.course.known_cards(state) or not all(getattr(state, "talon", ())):
        dealt = as_it_began(source.course).holdings.seats
        hand.deal = tuple(holding.cards if seat == state.turn else None for seat, holding in enumerate(dealt))
        hand.talon = None
        make_up_the_past(match, state)
        seen = opened_text(text_of(match), view.number).course.state_after(len(hand.actions))
        filled = next(Unseen(seen.seen_by(state.turn), secrets.randbits(32)).states(1))
    return Study(
        kind="variation",
        text=text_of(match),
        hand=len(match.hands),
        seat=state.turn,
        hidden=_hidden(filled, len(hand.actions)),
        parent=study.id,
        title=say("board.from_step", step=view.step_at(frame)),
    )


def _as_logged(moments: Sequence[Moment]) -> list[Action]:
    """Steps keep their numbers. So an inferred action is written only if no logged one follows it."""
    stood = [moment for moment in moments if moment.stood]
    last = max((index for index, moment in enumerate(stood) if moment.step.number), default=-1)
    return [moment.action for index, moment in enumerate(stood) if moment.step.number or index > last]


def played(study: Study, tap: Tap) -> Study:
    """The user's move, and the bots' until it is the user's turn again."""
    match, hand = opened(study).to_edit()
    state = _state_of(study)
    if state.phase == "over":
        raise PaipuError("board.over")
    move = move_of(tap, state, opened(study).subject.match.names)
    return _after_the_bots(study, match, hand, _logged_and_made(hand, state, move, study.seat))


def _hidden(state: HandState, actions: int) -> Hidden:
    kitty = state.kitty if isinstance(state, DoudizhuState) and state.auction else None
    talon = state.talon if isinstance(state, GandengyanState) else ()
    return Hidden(
        actions,
        [str(holding.known) for holding in state.holdings.seats],
        str(kitty) if kitty else None,
        list(map(str, talon)),
    )


def _state_of(study: Study) -> HandState:
    """Where the log ends, with every card in its place."""
    course, hidden = opened(study).course, study.hidden
    assert hidden
    state = course.dealt if study.kind == "game" else course.state_after(hidden.actions)
    holdings = state.holdings
    for seat, cards in enumerate(map(read_cards, hidden.held)):
        old = holdings[seat]
        holdings = (
            holdings.forgetting(old.known)
            .placing(cards)
            .with_seat(seat, Holding(cards, cards.size, 0, old.shown))
        )
    state = replace(state, holdings=holdings)
    if isinstance(state, DoudizhuState) and hidden.kitty:
        kitty = read_cards(hidden.kitty)
        state = replace(
            state, kitty=kitty, holdings=holdings.forgetting(state.kitty or NO_CARDS).placing(kitty)
        )
    if isinstance(state, GandengyanState):
        talon = tuple(map(read_cards, hidden.talon))
        state = replace(
            state,
            talon=talon,
            holdings=holdings.forgetting(total(filter(None, state.talon))).placing(total(talon)),
        )
    for moment in course.moments:
        if (moment.step.number or 0) > hidden.actions:
            state = state.made(moment.after.history[-1])
    return state


def _logged_and_made(hand: Hand, state: HandState, move: Move, user: int | None) -> HandState:
    """Logs a move as the user sees it."""
    after, action = state.after(move), logged_move(move, state.table)
    if isinstance(state, GandengyanState) and move.type == "draw" and (move.seat == user or hand.talon):
        action = Action(move.seat, "draw", cards=state.talon[0])
    hand.actions.append(action)
    if isinstance(after, DoudizhuState) and move.type == "bid" and after.landlord is not None:
        hand.kitty, hand.landlord = after.kitty, after.landlord
    return after


def _after_the_bots(study: Study, match: Match, hand: Hand, state: HandState) -> Study:
    while state.phase != "over" and (state.phase == "draw" or state.turn != study.seat):
        state = _logged_and_made(
            hand, state, _bots_move(state, is_puzzle=hand.position is not None), study.seat
        )
    if not (state.phase == "over" and study.kind == "game" and study.hidden):
        text = text_of(match)
        return study.with_text(text) if study.text else replace(study, text=text)
    hand.deal = tuple(map(read_cards, study.hidden.held))
    hand.kitty = read_cards(study.hidden.kitty) if study.hidden.kitty else None
    hand.talon = Talon(tuple(map(read_cards, study.hidden.talon))) if study.hidden.talon else None
    return replace(study, kind="hand", text=text_of(match), hidden=None, undo=[])


def _bots_move(state: HandState, *, is_puzzle: bool) -> Move:
    """That of `expert`. In a puzzle it is the solver's, unless the two are equally good."""
    if state.phase == "draw":
        return Move(state.turn, "draw")
    move = Expert()(state.seen_by(state.turn))
    if is_puzzle and not why_unsolvable(state.table):
        ranked = solved(state, move, Solver(state, EFFORTS["normal"].positions))
        return ranked[0][0] if ranked else move
    return move
