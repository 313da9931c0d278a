"""Advisors as data: what a run has read, for the files that have no error."""
