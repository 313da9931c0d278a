"""Finding the files to check, and the format of each."""
