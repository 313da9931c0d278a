"""Checks on the structure of a Markdown body."""
