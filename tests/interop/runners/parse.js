// Reads a list of {format, data} or {format, path}, and prints a list of what the npm package's `parse` returns.
// A file gives a list of results: one for each line or else just one. A file that does not parse gives null.

import { readFileSync } from "node:fs";
import { formats, parse } from "advisorlint-schemas";
import * as toml from "smol-toml";
import * as yaml from "yaml";

const readYaml = (text) => yaml.parse(text, { merge: true, logLevel: "error" }) ?? {};

const READERS = {
  toml: (text) => [toml.parse(text)],
  json: (text) => [JSON.parse(text)],
  yaml: (text) => [readYaml(text)],
  frontmatter: (text) => [readYaml(text.match(/^---[ \t]*\r?\n(.*?)(?<=\n)---[ \t]*(\r?\n|$)/s)[1])],
  lines: (text, { linePattern }) => text.match(/^.*\S/gm).map((line) => line.match(linePattern).groups),
};

function parseFile(format, path) {
  const text = new TextDecoder().decode(readFileSync(path));
  let records;
  try {
    records = READERS[formats[format].syntax](text, formats[format]);
  } catch {
    return null;
  }
  return records.map((record) => parse(format, record));
}

const requests = JSON.parse(readFileSync(0, "utf8"));
console.log(
  JSON.stringify(requests.map(({ format, data, path }) => (path ? parseFile(format, path) : parse(format, data)))),
);
