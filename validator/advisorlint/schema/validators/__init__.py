"""The two validators, and the keywords that we implement ourselves."""
