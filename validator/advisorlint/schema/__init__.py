"""JSON Schema: loading schemas offline, applying them, and wording what they find."""
