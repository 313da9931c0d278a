"""A run, from paths to diagnostics. Start reading at `run.py`."""
