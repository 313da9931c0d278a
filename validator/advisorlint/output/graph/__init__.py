"""Who names whom in a collection, as a picture."""
