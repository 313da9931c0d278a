"""What steers a run: the formats, the configuration and the flags."""
