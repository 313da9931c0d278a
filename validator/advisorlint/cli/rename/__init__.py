"""`advisorlint rename`."""
