"""Checks on a file's name, and on the files that it needs around it."""
