"""Paipu."""
