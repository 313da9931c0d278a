// From the snake_case that authors write to the camelCase of the schemas.

// A TOML date is an object too, and must stay a date for the schema to refuse it.
export function isMap(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

/** Converts keys at every depth, except inside the top-level maps named in `freeForm`. */
export function toCamel(value: unknown, freeForm: string[] = []): unknown {
  if (Array.isArray(value)) return value.map((item) => toCamel(item));
  if (!isMap(value)) return value;
  const converted = new Map<string, unknown>();
  for (const [key, child] of Object.entries(value)) {
    const name = key.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
    if (converted.has(name)) throw new Error(`two keys become ${name}`);
    converted.set(name, freeForm.includes(name) ? child : toCamel(child));
  }
  return Object.fromEntries(converted);
}
