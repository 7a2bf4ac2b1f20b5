"""A score sheet to fill in, with example rows of both kinds."""

from paipu.formats.sheets.columns import in_chinese
from paipu.words import language, say

_COLUMNS = "date,match,a1,a2,b1,b2,first,second,third,level_a,level_b,winner,ruling"
_EXAMPLES = """\
2026-03-14,1,{n},{s},{w},{e},{n},{s},,5,2,,
2026-03-14,1,{n},{s},{w},{e},{w},{n},{e},5,4,,
2026-03-14,1,{n},{s},{w},{e},{s},{e},{w},6,4,,
2026-03-21,2,{n},{w},{s},{e},,,,10,K,,
2026-03-21,3,{n},{e},{s},{w},,,,{past_ace},Q,,
2026-03-28,4,{n},{s},{w},{e},,,,,,{team_b},{forfeit}
"""


def template() -> str:
    """As CSV, in the language in use. Excel takes it for UTF-8 only if it has a byte-order mark."""
    header = [in_chinese(name) if language() == "zh" else name for name in _COLUMNS.split(",")]
    words = {it: say(f"template.{it}") for it in ("n", "s", "w", "e", "past_ace", "team_b", "forfeit")}
    return f"\ufeff{','.join(header)}\n{_EXAMPLES.format(**words)}"
