"""Checks on a file's keys and values."""
