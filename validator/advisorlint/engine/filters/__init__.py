"""Deciding which diagnostics and fixes are reported. `run.py` applies these in order."""
