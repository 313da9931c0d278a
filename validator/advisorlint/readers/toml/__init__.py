"""Reading TOML. Start at `reader.py`."""
