"""Reading JSON. Start at `reader.py`."""
