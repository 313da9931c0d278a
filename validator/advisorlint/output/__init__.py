"""From results to text. Nothing here prints."""
