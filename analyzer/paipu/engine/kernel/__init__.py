"""The compiled kernel, which lists moves, plays hands out and searches. Import it only where it is needed.

It knows no rule but how a finished hand is scored. `tables.py` asks `paipu.rules` what is legal and hands the
answers over as numbers, and `bridge.py` translates states and moves. The other modules are compiled by Numba,
and work on NumPy records.
"""
