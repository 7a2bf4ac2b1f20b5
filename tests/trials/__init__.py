"""Trials of the audit on simulated logs. The tests run a slice of each, and benchmarks/ the whole."""
