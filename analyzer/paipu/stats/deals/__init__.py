"""The cards dealt, as numbers: what they are worth, how likely they are, and when a deal comes again."""
