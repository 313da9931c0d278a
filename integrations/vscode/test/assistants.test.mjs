// Completion and hover without the server, on the real schemas. The scenarios show that they reach the editor.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const HERE = fileURLToPath(new URL("..", import.meta.url));
const BUNDLE = `${HERE}../../build/assistants.cjs`;
const contents = 'export * from "./src/built-in/toml"; export * from "./src/built-in/language-services";';
buildSync({
  stdin: { contents, resolveDir: HERE },
  outfile: BUNDLE,
  bundle: true,
  platform: "node",
  mainFields: ["module", "main"],
});
const { jsonAssistant, tomlAssistant, yamlAssistant } = createRequire(import.meta.url)(BUNDLE);

function schema(id) {
  return readFileSync(`${HERE}../../schemas/editor/${id}.schema.json`, "utf8");
}

const identity = tomlAssistant(schema("nexus-identity"));
const codex = tomlAssistant(schema("codex-agent"));
const seat = yamlAssistant(schema("chiron-seat"));
const plugin = jsonAssistant(schema("claude-plugin"));

/** The cursor is at the `|`. */
function request(marked) {
  const lines = marked.slice(0, marked.indexOf("|")).split("\n");
  return [marked.replace("|", ""), { line: lines.length - 1, character: lines.at(-1).length }];
}

async function labels(assistant, marked) {
  const list = await assistant.complete(...request(marked));
  return list?.items.map(({ label }) => label) ?? [];
}

async function accepted(assistant, marked, label) {
  const [text, position] = request(marked);
  const { items } = await assistant.complete(text, position);
  const { range, newText } = items.find((item) => item.label === label).textEdit;
  const line = text.split("\n")[position.line];
  return line.slice(0, range.start.character) + newText + line.slice(range.end.character);
}

async function hover(assistant, marked) {
  return JSON.stringify((await assistant.hover(...request(marked)))?.contents ?? "");
}

test("TOML: the keys that a table lacks", async () => {
  const offered = await labels(identity, '[voice]\nstyle = "DIRECTIVE"\n|\nverbosity = 1\n[soul]\nassertiveness = 1\n');
  assert.deepEqual(offered, ["tone_descriptors", "signature_phrases", "assertiveness"]);
  assert.equal(await accepted(identity, "[voice]\nsty|", "style"), "style = ");
  assert.equal(await accepted(identity, '[voice]\nsty|l = "A"', "style"), 'style = "A"');
});

test("TOML: the choices of a value, wherever it is written", async () => {
  for (const marked of [
    "[[skills.domains]]\nlevel = |",
    '[skills]\ndomains = [\n  { domain = "a, [b]", level = "EX|" }, # c\n]',
    'broken = = 1\nskills.domains = [{ level = "NOVICE" }, { level = \'|',
  ]) {
    assert.deepEqual(await labels(identity, marked), ["NOVICE", "BASIC", "PROFICIENT", "ADVANCED", "EXPERT"], marked);
  }
  assert.equal(await accepted(identity, '[voice]\nstyle = "DI|" # why', "DIRECTIVE"), 'style = "DIRECTIVE" # why');
  assert.equal(await accepted(identity, 'voice = { style = "DI| }', "DIRECTIVE"), 'voice = { style = "DIRECTIVE" }');
  assert.deepEqual(await labels(codex, "[mcp_servers.kiln]\nenabled = |"), ["true", "false"]);
});

test("TOML: the names of tables", async () => {
  assert.deepEqual(await labels(identity, "[soul]\n[[skills.|]]"), ["domains"]);
  assert.ok((await labels(identity, "[soul]\n[|]")).includes("voice"));
});

test("TOML: nothing in comments, in text, or after a value", async () => {
  for (const marked of [
    "[voice]\n# sty|",
    'title = """\n|\n"""',
    'title = "Chi|"',
    '[voice]\nstyle = "A" |',
    "[voice] |",
  ]) {
    assert.deepEqual(await labels(identity, marked), [], marked);
  }
});

test("hover shows the description", async () => {
  assert.match(await hover(identity, "[soul]\nred_li|nes = []"), /refuses to do/);
  assert.equal(await hover(identity, "[soul]\ncol|our = 1"), '""');
  assert.match(await hover(seat, "\nx-chiron:\n  mo|de: corpus\n"), /third person/);
  assert.match(await hover(plugin, '{"na|me": "a"}'), /identifier/);
});

test("a file that names another schema still gets its format's", async () => {
  const elsewhere = "http://schemas.invalid/other.json";
  const yaml = `\n# yaml-language-server: $schema=${elsewhere}\nx-chiron:\n  mode: |\n`;
  assert.deepEqual(await labels(seat, yaml), ["corpus", "persona", "original"]);
  assert.ok((await labels(plugin, `{"$schema": "${elsewhere}", |}`)).includes("mcpServers"));
});
