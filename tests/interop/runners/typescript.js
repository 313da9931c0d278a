// Reads a list of {schema, values}, and prints for each whether each value has the type that json-schema-to-typescript
// generates. The types are written to the current folder, as <format>.d.ts.

import { readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { compile } from "json-schema-to-typescript";
import ts from "typescript";

const requests = JSON.parse(readFileSync(0, "utf8"));
const caseFiles = [];
for (const { schema, values } of requests) {
  const name = basename(schema, ".schema.json");
  const options = { ignoreMinAndMaxItems: true };
  const types = await compile({ ...JSON.parse(readFileSync(schema, "utf8")), title: "Root" }, name, options);
  writeFileSync(`${name}.d.ts`, types);
  const lines = values.map((value, index) => `export const value${index}: Root = ${asOneLine(value)};`);
  writeFileSync(`${name}.cases.ts`, [...lines, `import type { Root } from "./${name}.js";`].join("\n"));
  caseFiles.push(`${name}.cases.ts`);
}

function asOneLine(value) {
  return JSON.stringify(value).replace(/[\u0085\u2028\u2029]/g, " ");
}

const program = ts.createProgram(caseFiles, { strict: true, noEmit: true, types: [], lib: ["lib.es2022.d.ts"] });
const failingLines = new Map(caseFiles.map((file) => [file, new Set()]));
for (const { file, start, messageText } of ts.getPreEmitDiagnostics(program)) {
  const lines = failingLines.get(file?.fileName);
  if (!lines) throw new Error(`${file?.fileName}: ${ts.flattenDiagnosticMessageText(messageText, "\n")}`);
  lines.add(file.getLineAndCharacterOfPosition(start).line);
}
const verdicts = requests.map(({ values }, index) =>
  values.map((_, line) => !failingLines.get(caseFiles[index]).has(line)),
);
console.log(JSON.stringify(verdicts));
