"""The way of a file: discover, inspect alone, check against peers, suppress."""
