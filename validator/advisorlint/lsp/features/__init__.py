"""What an editor can ask for, besides findings."""
