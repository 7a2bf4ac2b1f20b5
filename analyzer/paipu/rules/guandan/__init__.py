"""The rules of Guandan (掼蛋)."""

from paipu.rules.guandan.options import RULE_BOOK, Rules
from paipu.rules.guandan.seating import HAND_SIZE, PACK, SEATS
from paipu.rules.guandan.shapes import BOMB_KINDS, KINDS

__all__ = ["BOMB_KINDS", "HAND_SIZE", "KINDS", "PACK", "RULE_BOOK", "SEATS", "Rules"]
