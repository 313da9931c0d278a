"""Formats and their rules, built from manifests."""
