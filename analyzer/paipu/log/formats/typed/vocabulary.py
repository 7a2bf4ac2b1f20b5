"""The words of the notation, in English and in Chinese. Paipu writes the first spelling of each."""

import re
from collections.abc import Mapping
from functools import cached_property

from paipu.words import language


class Words:
    def __init__(self, **spellings: str) -> None:
        """Each meaning is given as `english|other / 中文|其他`."""
        self._spellings = {
            name: [part.split("|") for part in words.split(" / ")] for name, words in spellings.items()
        }

    @cached_property
    def meanings(self) -> Mapping[str, str]:
        return {word: name for name, both in self._spellings.items() for words in both for word in words}

    @cached_property
    def pattern(self) -> str:
        """It takes the longest spelling, and an English one only as a whole word."""
        words = sorted(self.meanings, key=len, reverse=True)
        each = (
            re.escape(word).replace(r"\ ", r"\s*") + ("(?![a-z])" if word[-1].isascii() else "")
            for word in words
        )
        return f"(?:{'|'.join(each)})"

    def meaning(self, word: str) -> str | None:
        return self._folded.get(_folded(word))

    def word(self, meaning: str, *, in_chinese: bool | None = None) -> str:
        """By default in the language in use."""
        return self._spellings[meaning][language() == "zh" if in_chinese is None else in_chinese][0]

    @cached_property
    def _folded(self) -> Mapping[str, str]:
        return {_folded(word): name for word, name in self.meanings.items()}


def _folded(word: str) -> str:
    return "".join(word.lower().split())


GAMES = Words(
    guandan="Guandan|Guan Dan / 掼蛋|摜蛋|惯蛋",
    doudizhu="Dou Dizhu|Dou Di Zhu|DDZ / 斗地主|鬥地主",
    gandengyan="Gan Deng Yan / 干瞪眼|乾瞪眼",
)
#: What may follow the game, or the number of a hand, in a heading.
SETTINGS = Words(level="level / 打|级牌|級牌", wild="wild / 癞子|癩子")
PUZZLE = Words(puzzle="puzzle|position|endgame / 残局|殘局")
ROLES = Words(
    me="me|my|I / 我|自己",
    next="next|next player / 下家",
    partner="partner / 对家|對家|队友",
    opposite="opposite / 对面|對面",
    previous="previous|previous player|prev / 上家",
    landlord="landlord / 地主",
    peasant="peasant|farmer / 农民|農民",
    after_landlord="after landlord|landlord's next / 地主下家",
    before_landlord="before landlord|landlord's previous / 地主上家",
)
WINDS = Words(
    east="east / 东|東|东家", south="south / 南|南家", west="west / 西|西家", north="north / 北|北家"
)
#: These open a line that is about no one seat.
FIELDS = Words(
    id="match|id / 编号",
    played_at="date / 日期",
    players="players / 玩家",
    rules="rules / 规则",
    forbidden="forbidden / 禁手",
    passes="passes / 过牌记录",
    level="level / 级牌|打",
    wild="wild / 癞子",
    levels="levels / 级数",
    levels_after="levels after / 局后级数",
    kitty="kitty / 底牌",
    talon="talon / 牌堆",
    order="order / 名次",
    previous_order="previous order / 上局名次",
    resists="no tribute / 抗贡",
)
#: What a seat does or is, where cards may follow.
VERBS = Words(
    holds="holds|hold|has|hand|cards|'s hand|'s cards / 的手牌|手牌|的牌",
    left="has left|left / 剩牌|剩下|剩余|剩",
    play="plays|play|played / 出|打出|打|出了|打了|先出|压|管上",
    tribute="pays|pay|tribute / 进贡|進貢|上贡",
    **{"return": "returns|return / 还贡|還貢|回贡|还"},
    draw="draws|draw / 摸牌|摸到|摸|摸了|摸一张|摸了一张",
)
#: The same, where nothing follows.
DEEDS = Words(
    **{"pass": "pass|passes|p|- / 不要|不出|过|過|要不起|过牌|不跟|不要了|没要|管不上|打不起"},
    no_bid="no bid / 不叫|不抢",
    rob="calls|robs / 叫地主|抢地主|抢",
    double="doubles|double / 加倍",
    super_double="super doubles|super double / 超级加倍",
    no_double="no double / 不加倍",
    resists="resists / 抗贡",
    leads="leads|lead|to lead / 先出|先手|先走",
    out="is out / 已出完",
    landlord="is landlord|am landlord|is the landlord / 是地主|当地主",
    dealer="deals|is dealer / 坐庄|是庄家",
    winner="is out first / 先出完",
    won="wins|win|won / 赢|获胜|赢了|贏了|胜了|胜利",
    lost="loses|lose|lost / 输|输了|輸|輸了",
    finished="goes out|went out / 出完|出完了|出完牌了|打完了|走了|跑了",
    first="first / 头游|上游",
    second="second / 二游",
    third="third / 三游",
    fourth="fourth|last / 末游|下游",
)
#: Those that a number follows.
COUNTED = Words(bid="bids|bid / 叫", scores="scores|score / 得分")
JOINTS = Words(to="to / 给|給", **{"as": "as / 作|当作|当"})
#: Players use the names of these kinds for those with other kickers too.
LOOSELY_NAMED = ("airplane", "four_singles")
#: They add nothing, as any pass may be left out.
ALL_PASS = Words(all_pass="all pass|all passed / 都不要|都不出|都过|全过|都要不起|没人要|大家都不要")
NOTHING = Words(nothing="none / 无")
PASSES = Words(all="all / 完整", some="some / 不全")
#: What the apps call the kinds of play that a puzzle forbids.
FORBIDDEN = Words(
    triple="triple|triples / 三张|三不带|三条",
    triple_single="triple_single|triple with single / 三带一",
    triple_pair="triple_pair|triple with pair|full house / 三带二|三带一对|三带对",
    straight="straight|straights / 顺子",
    pair_run="pair_run|run of pairs / 连对",
    **{"airplane,airplane_singles,airplane_pairs": "airplane|airplanes / 飞机"},
    airplane_singles="airplane_singles / 飞机带单",
    airplane_pairs="airplane_pairs / 飞机带对",
    four_singles="four_singles|four with two / 四带二|四带两张",
    four_pairs="four_pairs|four with two pairs / 四带两对|四带二对",
)
