"""The other ways in which clubs write a result: a score, W and L, a bye and a double forfeit.

Each is put into the cells that say the same. What cannot be is left as it is, for its row to report.
"""

import re
from collections.abc import Iterable
from typing import Literal
from unicodedata import normalize

from paipu.log.formats.sheets.cells import DRAW_MARK, TEAM_MARKS, is_draw, read_level
from paipu.log.formats.sheets.columns import NOT_PLAYED, PAIRS, PLACES, TEAM_LEVELS, TEAM_RESULTS
from paipu.words.errors import PaipuError

_Result = Literal["won", "lost", "drew", "forfeited"]

_WORDS: dict[_Result, str] = {
    "won": "w win won wins 胜 赢 胜利 获胜",
    "lost": "l loss lose lost 负 输 败 失败",
    "drew": "d t",
    "forfeited": "f ff forfeit forfeited 弃权 缺席",
}
_RESULTS = {word: result for result, words in _WORDS.items() for word in words.split()}
_BYE = re.compile(r"\W*(?:轮空|bye)\W*", re.IGNORECASE)
_DOUBLE_FORFEIT = re.compile(
    r"双方?[均都]?(?:弃权|缺席|判负)|双[弃负]|double (?:forfeit|default)|both (?:forfeit|absent)",
    re.IGNORECASE,
)
_FORFEIT = re.compile(
    r"(?<![未无没不])(?:弃权|缺席|退赛|判负)|判.{0,12}胜|取消.{0,4}资格|(?<!no )forfeit|walkover|disqualif",
    re.IGNORECASE,
)
#: A player who is only absent (缺席) may have had a substitute.
_AFTER_FORFEITER = re.compile(r" ?(?:中途)?(?:弃权|判负|forfeit(?:s|ed)?)\W*$", re.IGNORECASE)
_VOID = re.compile(r"作废|不计|不算|无效|\bvoid\b|cancell?ed|not count", re.IGNORECASE)
#: A spreadsheet takes 10:7 for a time, and saves it as 10:07:00.
_SCORE = re.compile(r"([^:∶比–—-]+)[:∶比–—-]([^:∶比–—-]+)(?::00)?")
_OF_A_RESULT = (*PLACES, *TEAM_LEVELS, *TEAM_RESULTS, "score", "winner", "gain")


def is_bye(text: str) -> bool:
    return bool(_BYE.fullmatch(text))


def tells_of_forfeit(text: str) -> bool:
    return bool(_FORFEIT.search(text))


def forfeiter_in(text: str) -> str:
    """What stands for the team in `甲方弃权` or `Ann forfeits`. A text that names a winner has none."""
    return "" if text.endswith(("胜", "赢")) else _AFTER_FORFEITER.sub("", text)


def tells_of_voiding(text: str) -> bool:
    return bool(_VOID.search(text))


def is_result(text: str) -> bool:
    return _result_in(text) is not None


def scores_are_levels(rows: Iterable[dict[str, str]]) -> bool:
    """Where most scores are like 2:0 and 3:1, one of 3:2 counts games or points too."""
    scores = [cells["score"] for cells in rows if any(map(str.isdigit, cells.get("score", "")))]
    return 2 * sum(map(bool, map(levels_in, scores))) >= len(scores)


def in_usual_cells(cells: dict[str, str], *, read_scores: bool) -> dict[str, str]:
    """The row with its result in our own columns. Each partner must have a cell already."""
    if _has_bye(cells):
        seated = {name: text for name, text in cells.items() if name not in _OF_A_RESULT and not is_bye(text)}
        return seated | {NOT_PLAYED: "bye"}
    if _is_double_forfeit(cells):
        rest = {name: text for name, text in cells.items() if name not in _OF_A_RESULT}
        return rest | {NOT_PLAYED: "double_forfeit"}
    return _with_winner(_with_levels(cells) if read_scores else cells)


def _has_bye(cells: dict[str, str]) -> bool:
    """One side must be there, and the other not."""
    sides = [[cells[name] for name in (pair, *PAIRS[pair]) if name in cells] for pair in PAIRS]
    return sum(not all(map(is_bye, names)) for names in sides) == 1 and any(map(is_bye, cells.values()))


def _is_double_forfeit(cells: dict[str, str]) -> bool:
    """A remark does not overrule a result."""
    results = [cells[name] for name in _OF_A_RESULT if name in cells]
    if all(_result_in(cells.get(name, "")) == "forfeited" for name in TEAM_RESULTS):
        return True
    if all(_result_in(cells.get(name, "")) == "lost" for name in TEAM_RESULTS):
        results = [cells[name] for name in _OF_A_RESULT if name in cells and name not in TEAM_RESULTS]
    return any(map(_DOUBLE_FORFEIT.search, cells.values())) and all(map(_DOUBLE_FORFEIT.search, results))


def _with_levels(cells: dict[str, str]) -> dict[str, str]:
    if "score" not in cells:
        return cells
    rest = {name: text for name, text in cells.items() if name != "score" or "winner" in cells}
    if levels := levels_in(cells["score"]):
        return rest | dict(zip(TEAM_LEVELS, levels, strict=True))
    is_forfeit = _result_in(cells["score"]) == "forfeited" and "winner" in cells
    return {"ruling": cells["score"]} | rest if is_forfeit else cells


def levels_in(score: str) -> tuple[str, ...]:
    """The two levels of a score such as K:10, or none."""
    if not (found := _SCORE.fullmatch(normalize("NFKC", score))):
        return ()
    try:
        for level in found.groups():
            read_level(level)
    except PaipuError:
        return ()
    return found.groups()


def _with_winner(cells: dict[str, str]) -> dict[str, str]:
    written = {team: cells[name] for team, name in enumerate(TEAM_RESULTS) if name in cells}
    winners = {_winner_by(team, text) for team, text in written.items()}
    if len(winners) != 1 or (winner := winners.pop()) is None:
        return cells
    forfeits = [text for text in written.values() if _result_in(text) == "forfeited"]
    rulings = {"ruling": forfeits[0]} if forfeits else {}
    return (
        rulings
        | {name: text for name, text in cells.items() if name not in TEAM_RESULTS}
        | {"winner": winner}
    )


def _winner_by(team: int, text: str) -> str | None:
    match _result_in(text):
        case "won":
            return TEAM_MARKS[team]
        case "lost" | "forfeited":
            return TEAM_MARKS[1 - team]
        case "drew":
            return DRAW_MARK
    return None


def _result_in(text: str) -> _Result | None:
    return "drew" if is_draw(text) else _RESULTS.get(normalize("NFKC", text).lower())
