"""The colours of what is drawn inside a widget, where the style sheet does not reach."""

QUIET = "#9aa0a6"
ACCENT = "bold #f2c55c"
RULE = "#3c4043"

FELT = "on #17402e"
FELT_TO_BEAT = "on #23694a"
FELT_RULE = "#2f5c48"

PAPERS = ("on #fafaf5", "on #dcdcd4")
WILD_PAPER = "on #ffd966"
RED_INK = "bold #c4161c"
BLACK_INK = "bold #111111"
BACK = "#7f9fd6 on #27447a"

BADGE = "bold #111111 on #f2c55c"
BADGES = {
    "bomb": "bold #111111 on #ff9f43",
    "tribute": "bold #111111 on #74c0fc",
    "violation": "bold #ffffff on #c92a2a",
    "mistake": "bold #111111 on #e599f7",
    "hindsight": "bold #111111 on #b8c0cc",
}
REMARKS = {"violation": "bold #ff8787", "note": "#74c0fc", "comment": "italic", "mistake": "#e599f7"}
REMARKS |= {"advice": "#e8eaed", "hindsight": "#b8c0cc"}
OUTCOME = "bold #8ce99a"
LOSING = "#ff8787"
CURRENT = "on #2f4b7c"
