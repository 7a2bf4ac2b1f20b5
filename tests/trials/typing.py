"""Writes a simulated hand as a person might type it: with any spellings, few suits and a poor memory."""

import copy
from itertools import groupby

GAMES = {
    "guandan": ["掼蛋", "Guandan"],
    "doudizhu": ["斗地主", "Dou Dizhu"],
    "gandengyan": ["干瞪眼", "gan deng yan"],
}
FACES = {
    "T": ["10", "T", "0", "O", "十"],
    "J": ["J", "j", "勾", "钩"],
    "Q": ["Q", "圈"],
    "K": ["K", "老K"],
    "A": ["A", "尖"],
}
FACES |= {"SB": ["小王", "X", "Y"], "HR": ["大王", "Z", "RJ"], "?": ["?", "？"]}
COUNTS = {2: ["对", "一对", "两个"], 3: ["三个", "三张"], 4: ["四个"]}
SUITS = {"S": "黑桃", "H": "红心", "C": "梅花", "D": "方块"}
PASSES = ["不要", "不出", "过", "要不起", "pass", "-"]


def blurred(match, rng, *, forgets):
    """The same match with suits dropped, hands unseen and so large a share of its cards forgotten."""
    match, keeps_suits = copy.deepcopy(match), rng.choice([0, 0, 0.3])
    for hand in match["hands"]:
        wild = "H" + hand["level"] if "level" in hand and rng.random() < 0.5 else None

        def blur(text, wild=wild):
            names = (
                name if name in ("SB", "HR", wild) or rng.random() < keeps_suits else name[1:]
                for name in text.split()
            )
            return " ".join("?" if rng.random() < forgets else name for name in names)

        seen = rng.sample(range(len(hand["deal"])), rng.choice([0, 1, 1, 1, 2, len(hand["deal"])]))
        hand["deal"] = [blur(cards) if seat in seen else None for seat, cards in enumerate(hand["deal"])]
        hand.pop("talon", None)
        for part, name in [(hand, "kitty"), *((action, "cards") for action in hand["actions"])]:
            if name in part:
                part[name] = blur(part[name])
        for action in hand["actions"] if rng.random() < 0.8 else ():
            action.pop("kind", None), action.pop("rank", None)
    return match


def spelt(text, rng, wild=None):
    words = []
    for name, same in groupby(text.split()):
        count = len(list(same))
        if name == wild:
            words += [rng.choice(["配", "逢人配", "红心" + name[1]])] * count
        elif name in FACES or len(name) == 1:
            face = rng.choice(FACES.get(name, [name]))
            words.append(rng.choice([face * count, *(word + face for word in COUNTS.get(count, []))]))
        else:
            words += [SUITS[name[0]] + rng.choice(FACES.get(name[1], [name[1]]))] * count
    # A suit would spread to the cards after it, and a digit or a 三 would join the word before.
    is_plain = all(word.isascii() for word in words)
    return rng.choice([" ", "", "，"] if is_plain else [" ", "，"]).join(words)


def typed(match, rng):
    """`match` is of a simulated game under its standard rules."""
    game, seats = match["game"], len(match["players"])
    labels = rng.choice(
        [["我", "下家", "对家", "上家"], ["东", "南", "西", "北"], ["小甲", "小乙", "小丙", "小丁"]]
    )
    labels = labels if seats == 4 else [*labels[:2], labels[3]]
    writes_passes = rng.choice([1, 1, 0.5, 0])
    lines = [rng.choice(GAMES[game]) + f" {seats}人" * (game == "gandengyan")]
    lines += ["玩家：" + "、".join(labels)] * (writes_passes < 1 or game == "gandengyan")
    for number, hand in enumerate(match["hands"], start=1):
        wild = "H" + hand["level"] if "level" in hand else None
        lines.append(f"第{number}局" + (f" 打{hand['level']}" if wild else ""))
        lines += [
            f"{label}的手牌：{spelt(cards, rng, wild)}"
            for label, cards in zip(labels, hand["deal"], strict=True)
            if cards
        ]
        lines += [f"底牌：{spelt(hand['kitty'], rng)}"] if "kitty" in hand else []
        for action in hand["actions"]:
            if action["type"] != "pass" or rng.random() < writes_passes:
                lines.append(
                    labels[action["seat"]] + rng.choice(["：", ":", " "]) + _deed(action, labels, rng, wild)
                )
    return "\n".join(lines) + "\n"


def _deed(action, labels, rng, wild):
    cards = spelt(action.get("cards", ""), rng, wild)
    if action["type"] == "bid":
        return f"叫{action['value']}分" if action["value"] else "不叫"
    if action["type"] in ("tribute", "return"):
        return f"{'进贡' if action['type'] == 'tribute' else '还贡'} {cards} 给{labels[action['to']]}"
    return {"play": cards, "pass": rng.choice(PASSES), "draw": f"摸 {cards}"}[action["type"]]
