"""The configuration and the flags, and the settings that they give."""
