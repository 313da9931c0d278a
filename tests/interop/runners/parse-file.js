// Reads a list of {path, text, options}, and prints a list of what the npm package's `parseFile` returns.

import { readFileSync } from "node:fs";
import { parseFile } from "advisorlint-schemas/files";

const requests = JSON.parse(readFileSync(0, "utf8"));
const results = requests.map(({ path, text, options }) => parseFile(path, text, options) ?? null);
console.log(JSON.stringify(results, (_key, value) => (typeof value === "bigint" ? String(value) : value)));
