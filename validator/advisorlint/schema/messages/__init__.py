"""Putting a validator's failures into the author's words. Start at `describe.py`."""
