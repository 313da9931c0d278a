"""Text, paths, files and diagnostics: what every other package builds on."""
