"""Reading YAML. Start at `reader.py`."""
