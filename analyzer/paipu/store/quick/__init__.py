"""The quick check, for when there are too many matches to replay one by one.

It can only vouch for a match: every pass written down, played to the end, and nothing to report. Whatever is
in the least doubt is left to `paipu.audit`, which alone makes findings.

Compiled code cuts up the actions (`cutting.py`), follows the turns and the cards (`course.py`), and sees that
each play beats the last (`readings.py`). It knows no game, only tables made from `paipu.rules`. What is
particular to a game is asked of the rules and the referee, once for each different question.
"""
