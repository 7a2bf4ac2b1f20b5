"""Every column of the store, with its meaning. `schemas/store.json` is generated from here."""

from typing import Any, NamedTuple

import polars as pl

from paipu.words.version import STORE_VERSION

TEXT, FLAG, SMALL, COUNT, NUMBER = pl.String(), pl.Boolean(), pl.Int8(), pl.Int32(), pl.Float64()


class Column(NamedTuple):
    name: str
    dtype: pl.DataType
    meaning: str


_MATCH = Column("match", TEXT, "The match's id, unique in the store")
_GAME = Column("game", TEXT, "The game")
_HAND = Column("hand", COUNT, "The hand's number in its match, from 1")

_MATCHES = (
    _MATCH,
    _GAME,
    Column("source", TEXT, "The first file that held the match, or the one that corrected it"),
    Column("line", pl.Int64(), "The line of that file on which its record starts"),
    Column("played_at", pl.Datetime("us"), "When it was played, by the clock at the table"),
    Column("players", pl.List(TEXT), "One name a seat. A team with a name and no players has it in both"),
    Column(
        "tags", pl.List(pl.Struct({"key": TEXT, "value": TEXT})), "The log's tags, and labels from ingest"
    ),
    Column("rules", TEXT, "The rule set that it was checked under, with any options changed"),
    Column("options", TEXT, "All those options, as JSON"),
    Column("hands", COUNT, "How many hands the log holds"),
    Column("valid", FLAG, "Whether the audit found no violation"),
    Column("winner", SMALL, "The side that won, where it is known"),
    Column(
        "ending",
        TEXT,
        "Guandan: `won`, `stopped`, `bye`, `double_forfeit`, or `open` if the log ends before the match does",
    ),
    Column("from_start", FLAG, "Guandan: whether the log begins with both teams at 2, and the levels climb"),
    Column("final_level_0", TEXT, "Guandan: team 0's level at the end"),
    Column("final_level_1", TEXT, "Guandan: team 1's level at the end"),
    Column("id", TEXT, "The id that the log gave, if any"),
    Column("claims", TEXT, "The log's own fields of the match, and its rows on a score sheet, as JSON"),
    Column("opening", TEXT, "Bookkeeping: a code for how the match begins"),
)
_HANDS = (
    _MATCH,
    _GAME,
    _HAND,
    Column(
        "status",
        TEXT,
        "`played`, `thrown_in`, `result_only`, `unfinished`, `ruled` (cut short by a ruling) or `position`",
    ),
    Column("valid", FLAG, "Whether the audit found no violation"),
    Column("actions", COUNT, "How many actions the log holds"),
    Column("seats_known", SMALL, "For how many seats the whole deal is shown or follows from the log"),
    Column("seats", SMALL, "How many seats the table has"),
    Column("winner", SMALL, "The side that won, as in `seats`"),
    Column("dealer", SMALL, "Gan Deng Yan: the seat that dealt and led"),
    Column("landlord", SMALL, "Dou Dizhu: the landlord's seat"),
    Column("kitty", TEXT, "Dou Dizhu: the kitty"),
    Column("bid", SMALL, "Dou Dizhu: the stake that the auction set; 0 if all passed, null with no auction"),
    Column("stake", pl.Int64(), "Dou Dizhu: the stake after all doubling"),
    Column("spring", FLAG, "Dou Dizhu: whether no peasant played, or the landlord only once and lost"),
    Column("gain", SMALL, "Guandan: the levels that the finish is worth, before the stop at A"),
    Column("level", TEXT, "Guandan: the level of play"),
    Column("on_level", SMALL, "Guandan: the team at whose level it is played; null in a match's first hand"),
    Column("level_0", TEXT, "Guandan: team 0's level before the hand"),
    Column("level_1", TEXT, "Guandan: team 1's level before the hand"),
    Column("level_0_after", TEXT, "Guandan: team 0's level after the hand"),
    Column("level_1_after", TEXT, "Guandan: team 1's level after the hand"),
    Column(
        "ace_try", COUNT, "Guandan: which try at A this is, from 1, if it is a try and the count is known"
    ),
    Column("wins_match", FLAG, "Guandan: whether this hand won the match"),
    Column(
        "tribute", TEXT, "Guandan: `single`, `double` or `anti`; null if none was due, or it cannot be told"
    ),
    Column(
        "anti_tribute_chance", NUMBER, "Guandan: the chance that a fair deal cancels the tribute that was due"
    ),
    Column("claims", TEXT, "The log's own fields of the hand as JSON, less its actions and the cards dealt"),
)
_SEATS = (
    _MATCH,
    _GAME,
    _HAND,
    Column("seat", SMALL, "The seat, from 0 in playing order"),
    Column("player", TEXT, "Its player's name"),
    Column("side", SMALL, "Guandan: its team. Dou Dizhu: 0 for the landlord, 1 for a peasant. Else its seat"),
    Column(
        "role",
        TEXT,
        "`payer` or `receiver` where tribute was due; `landlord` or `peasant`; `dealer` or `other`",
    ),
    Column("dealt", TEXT, "Its cards as dealt, where they are shown or follow from the log"),
    Column(
        "shown", FLAG, "Whether the log would give its cards whoever had won, and not only by its going out"
    ),
    Column("held", TEXT, "Dou Dizhu: its ranks as play began, the kitty included"),
    Column("cards_left", SMALL, "Gan Deng Yan: how many cards it held when play stopped"),
    Column("left", TEXT, "Its cards when play stopped, where they are known"),
    Column("place", SMALL, "Its finishing place, from 1; null if it is unranked or unknown"),
    Column("won", FLAG, "Whether its side won the hand"),
    Column(
        "points",
        NUMBER,
        "What it won or lost. In Guandan the hand's gain; else the score, by the log if unchecked",
    ),
    Column("total", NUMBER, "Its running total of points in the match, while every hand's are known"),
)
_ACTIONS = (
    _MATCH,
    _GAME,
    _HAND,
    Column("turn", COUNT, "The row's place in the hand, from 1, inferred ones included"),
    Column("step", COUNT, "The action's place in the log, from 1; null for an inferred pass or draw"),
    Column("seat", SMALL, "The seat that acted"),
    Column("type", TEXT, "`play`, `pass`, `tribute`, `return`, `bid`, `double` or `draw`"),
    Column("cards", TEXT, "The cards, in face order"),
    Column("size", SMALL, "How many cards"),
    Column("kind", TEXT, "What the play is by the rules: as declared, or else its strongest open reading"),
    Column("rank", TEXT, "The rank of that reading"),
    Column(
        "trick", COUNT, "The trick, from 1; null outside the tricks, and for an action that did not stand"
    ),
    Column("left", pl.Int16(), "How many cards the seat held afterwards, in a trick"),
    Column("to", SMALL, "The seat that received the card"),
    Column("value", COUNT, "The bid, or the factor of a double"),
    Column("declared_kind", TEXT, "The kind that the log gave"),
    Column("declared_rank", TEXT, "The rank that the log gave"),
    Column("seconds", NUMBER, "The time taken"),
    Column("auto", FLAG, "Whether the table played for the seat"),
    Column("refused", FLAG, "Whether the table refused it"),
    Column("raw", TEXT, "The text of a refused action that cannot be spelt as cards"),
    Column("comment", TEXT, "The log's comment"),
    Column("tags", TEXT, "The log's tags, as JSON"),
    Column("unknown", TEXT, "Fields that the log format does not define, as JSON"),
)
_FINDINGS = (
    _MATCH,
    _GAME,
    _HAND._replace(meaning="The hand's number, from 1; null for a finding about the whole match"),
    Column("step", COUNT, "The action's place in the log; null for the deal, the level or the result"),
    Column("seat", SMALL, "The seat at fault"),
    Column("code", TEXT, "The finding's code"),
    Column("severity", TEXT, "`violation` or `note`"),
    Column("why", TEXT, "Which of the code's sentences tells it"),
    Column("facts", TEXT, "What that sentence is filled in with, as JSON"),
)

COLUMNS = {"matches": _MATCHES, "hands": _HANDS, "seats": _SEATS, "actions": _ACTIONS, "findings": _FINDINGS}
SCHEMAS = {
    table: pl.Schema({column.name: column.dtype for column in columns}) for table, columns in COLUMNS.items()
}


def store_schema() -> dict[str, Any]:
    return {
        "title": f"Paipu store, version {STORE_VERSION}",
        "tables": {
            table: [
                {"name": column.name, "type": str(column.dtype), "description": column.meaning}
                for column in columns
            ]
            for table, columns in COLUMNS.items()
        },
    }
