"""The analysis board: a local server on which a player enters a hand, tries other moves and practises.

Each hand on the board is a `Study`, which is little more than its text in the typed notation. The page sends
what was tapped, and draws what it gets back with the replay's own script. It knows no rule.
"""
