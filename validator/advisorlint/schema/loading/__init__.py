"""Reading schema files, and resolving their references offline."""
