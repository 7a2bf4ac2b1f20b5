"""Solves the end of a hand exactly, with all cards seen."""

from paipu.strategy.solver.contest import Contest, Position, doudizhu_contest, guandan_contest
from paipu.strategy.solver.search import OutOfBudgetError, Solver

__all__ = ["Contest", "OutOfBudgetError", "Position", "Solver", "doudizhu_contest", "guandan_contest"]
