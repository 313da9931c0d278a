"""Checks on the words of running text."""
