"""Trains the small network that reads a seat's play for what it holds.

It is shown hands that the playing network played against itself. It learns to tell each true deal from the
deals that differ from it by one swap of two cards, which is just what the kernel will ask of it.
"""

import random
import time
from collections.abc import Iterator
from itertools import islice, pairwise
from pathlib import Path

import numpy as np
import torch

from paipu.engine.kernel.bridge import game_of
from paipu.engine.kernel.cards import SLOTS
from paipu.engine.kernel.compiling import Array, Record, blank
from paipu.engine.kernel.game import GAME, stake, step, turn_of
from paipu.engine.kernel.guessing import MOST_OF_A_SLOT
from paipu.engine.kernel.history import EVENT, NO_DRAW
from paipu.engine.kernel.shapes import packed
from paipu.engine.kernel.tables import tabulated
from paipu.engine.kernel.tells import TELLS
from paipu.engine.kernel.weighing import MIND, list_options, unit_of, weigh_options
from paipu.engine.tells import tells_in
from paipu.rules.state import HandState
from paipu.rules.trick import NOBODY
from training.deals import DEALS, SEATS
from training.selfplay import SelfPlay, explore, jitted

_WIDTHS = (TELLS, 64, 48, MOST_OF_A_SLOT)
#: People play less tidily than the network, so it is made to stray.
_EXPLORATION = 0.04
_MOST_EVENTS, _TURNS_A_LESSON, _POOL, _BATCH, _HIGHEST_RATE = 1000, 10, 2048, 64, 0.005


def train_reader(game: str, network: Record, seconds: float, folder: Path) -> None:
    """It takes minutes, so it has no checkpoint."""
    layers = [torch.nn.Linear(below, above) for below, above in pairwise(_WIDTHS)]
    model = torch.nn.Sequential(*[part for layer in layers for part in (layer, torch.nn.ReLU())][:-1])
    optimiser, lessons = torch.optim.AdamW(model.parameters(), betas=(0.9, 0.99)), _lessons(game, network)
    next(lessons)  # Compiling does not count.
    end = time.monotonic() + seconds
    while (left := (end - time.monotonic()) / seconds) > 0:
        optimiser.param_groups[0]["lr"] = _HIGHEST_RATE * left
        tells, held = (torch.from_numpy(np.stack(part)) for part in zip(*islice(lessons, _POOL), strict=True))
        for batch in torch.randperm(_POOL).split(_BATCH):
            optimiser.zero_grad()
            _loss(model(tells[batch]), held[batch]).backward()
            optimiser.step()
    arrays = {
        f"{name}_{number}": weights.detach().t().numpy().astype(np.float16)
        for number, layer in enumerate(layers)
        for name, weights in (("weights", layer.weight), ("bias", layer.bias))
    }
    np.savez_compressed(folder / f"{game}.tells.npz", allow_pickle=False, **arrays)


def _loss(log_odds: torch.Tensor, held: torch.Tensor) -> torch.Tensor:
    """`held` is by lesson, place and slot. Its last place is the cards set aside, whose odds are all 1."""
    log_odds = torch.nn.functional.pad(log_odds, (0, 0, 0, 0, 0, 1))
    gained = log_odds.gather(3, held.clamp(max=MOST_OF_A_SLOT - 1)[..., None])[..., 0]
    lost = log_odds.gather(3, (held - 1).clamp(min=0)[..., None])[..., 0]
    first, second = torch.triu_indices(held.shape[1], held.shape[1], 1)
    swapped = (gained[:, second] - lost[:, first])[..., None] + (gained[:, first] - lost[:, second])[
        ..., None, :
    ]
    ways = held[:, first, :, None] * held[:, second, None, :] * (1 - torch.eye(SLOTS))
    shares = ways / ways.sum((1, 2, 3), keepdim=True).clamp(min=1)
    return (shares * torch.nn.functional.softplus(swapped)).sum() / len(held)


def _lessons(game: str, network: Record) -> Iterator[tuple[Array, Array]]:
    """The tells at some point of a hand, and how many unseen cards of each slot then lay in each place."""
    rng, player, mind = (
        random.Random(f"training/{game}/tells"),
        SelfPlay(DEALS[game], network, game),
        blank(MIND),
    )
    events, games = np.zeros(_MOST_EVENTS, EVENT), np.zeros(_MOST_EVENTS, GAME)
    while True:
        state = DEALS[game](rng)
        while state.phase not in ("play", "over"):
            if state.phase == "bid" and state.history and rng.random() < 1 / 3:
                yield _lesson(state, game_of(state), events[:0], game_of(state))
            state = state.made(player.before_play(state.seen_by(state.turn)))
        if state.phase == "play":
            games[0] = game_of(state)
            count = _play_out(tabulated(state.table).numbers, network, games, events, mind)
            turns = np.flatnonzero(events["drawer"][:count] == NO_DRAW).tolist()
            for done in rng.sample(turns, 1 + len(turns) // _TURNS_A_LESSON):
                yield _lesson(state, games[0].copy(), events[:done], games[done])


def _lesson(state: HandState, opening: Record, events: Array, now: Record) -> tuple[Array, Array]:
    seats, most = now["seats"][: state.table.seats], SEATS[state.table.game]
    opening["seats"]["shown"] = now["seats"]["shown"]
    tells = np.zeros((most, SLOTS, TELLS), np.float32)
    tells[: len(seats)] = tells_in(state, opening, events)
    aside = packed(state.table.pack, state.table) - sum((seats["ranks"] + seats["played"]).tolist())
    hidden = np.array([*(seats["ranks"] - seats["shown"]).tolist(), *[0] * (most - len(seats)), aside])
    return tells, hidden[:, None] >> 4 * np.arange(SLOTS) & 15


@jitted
def _play_out(table: Record, network: Record, games: Array, events: Array, mind: Record) -> int:
    """From the first of `games`. The others get the game before each move. Returns how many there were."""
    game, count = mind.playout, 0
    mind.playout = games[0]
    while turn_of(table, game) != NOBODY:
        chosen, talon = 0, game.talon_size
        if list_options(table, game, mind) > 1:
            weigh_options(table, network, game, mind)
            chosen = explore(mind, _EXPLORATION, stake(game) * unit_of(table))
        events[count].move, events[count].stage, events[count].drawer = (
            mind.moves.listed[chosen],
            game.stage,
            NO_DRAW,
        )
        step(table, game, mind.moves.listed[chosen])
        for later in range(talon - game.talon_size):
            count += 1
            events[count].drawer = (turn_of(table, game) + later) % table.seats
        count += 1
        games[count] = game
    return count
