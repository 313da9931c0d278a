"""The file system: reading, listing, walking, and the patterns that pick files."""
