"""Checks that compare a file with the others in its collection."""
