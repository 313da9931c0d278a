"""JSON Schema: loading schemas offline, applying them, and describing their errors."""
