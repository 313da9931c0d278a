"""`advisorlint hook`, which a coding agent runs after each edit."""
