"""Formats, as their manifests describe them."""
