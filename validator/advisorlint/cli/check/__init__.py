"""`advisorlint check`, with its fixing, watching and baselines."""
