"""Running the rules, on each file and then across files."""
