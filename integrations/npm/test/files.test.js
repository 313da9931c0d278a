// `parseFile`, the options and the entry point of each format. tests/interop/test_npm_files.py compares with Python.

import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { test } from "node:test";
import { ChironMode, formats, parse, schemas } from "advisorlint-schemas";
import { parseFile } from "advisorlint-schemas/files";
import * as nexus from "advisorlint-schemas/nexus-identity";
import * as toml from "smol-toml";

const IDENTITY = `executive_name = "Odile Marchbank"
title = "Chief Financial Officer"
soul = { mission = "Stay solvent.", core_values = ["Cash first"] }
decision_style = { risk_disposition = "RISK_CAUTIOUS", time_horizon_bias = "MEDIUM_TERM" }

[voice]
style = "ANALYTICAL"
tone_descriptors = ["dry"]

[[skills.domains]]
domain = "treasury"
level = "EXPERT"
`;
const SEAT = `name: ada
description: Reads tides.
x-chiron:
  display_name: Ada
  mode: original
  domains: [tides]
`;
const PERSON = "slug: ivo-lark\nname: Ivo Lark\nrelationship: friend\nbirth:\n  date: 1988-07-12\n  location: Truro\n";

function edited(text, before, after) {
  assert.ok(text.includes(before));
  return text.replace(before, after);
}

function skill(frontmatter, options) {
  return parseFile("skills/ada/SKILL.md", `---\n${frontmatter}---\n# Ada\n`, options);
}

function withMetadata(yaml) {
  return skill(`name: ada\ndescription: Reads tides.\nmetadata:\n  ${yaml.replaceAll("\n", "\n  ")}\n`);
}

function identity(text, options) {
  return parseFile("finance.identity.toml", text, options);
}

function summary(findings) {
  return findings.map(({ line, column, message }) => `${line}:${column} ${message}`);
}

test("a valid file gives its format, data and body", () => {
  const data = { name: "ada", description: "Reads tides." };
  const result = skill("name: ada\ndescription: Reads tides.\n");
  assert.deepEqual(result, { format: "agent-skill", ok: true, data, body: "# Ada\n", warnings: [] });
});

test("a file in no format gives undefined", () => {
  assert.equal(parseFile("notes/README.md", "---\nname: ada\n---\n"), undefined);
  assert.equal(parseFile("NOT-SKILL.md", "---\nname: ada\n---\n"), undefined);
});

test("a path may be absolute, and may be one of Windows", () => {
  const text = "---\nname: ada\ndescription: Reads tides.\n---\n";
  for (const path of ["/home/ada/.claude/agents/team/ada.md", "C:\\work\\.claude\\agents\\ada.md"]) {
    assert.equal(parseFile(path, text).format, "claude-agent");
  }
});

test("a path may have dots and doubled slashes", () => {
  const text = "---\nname: ada\ndescription: Reads tides.\n---\n";
  assert.equal(parseFile("./.claude//skills/../agents/./ada.md", text).format, "claude-agent");
  assert.equal(parseFile(".claude/agents/../ada.md", text), undefined);
});

test("an error has its whole range, in code points", () => {
  const { errors } = identity(
    edited(IDENTITY, '"Stay solvent.", core_values = ["Cash first"]', '"🎈", core_values = "🎈"'),
  );
  assert.deepEqual(errors, [
    {
      pointer: "/soul/coreValues",
      message: 'soul.core_values must be a list, not "🎈"; write a list in brackets, as in ["one", "two"]',
      ...{ line: 3, column: 39, endLine: 3, endColumn: 42 },
    },
  ]);
});

test("a byte-order mark and CRLF change nothing", () => {
  const text = `---\n${edited(SEAT, "original", "orignal")}---\n`;
  const result = parseFile("SKILL.md", text);
  assert.deepEqual(summary(result.errors), ['6:9 x-chiron.mode cannot be "orignal"; did you mean "original"?']);
  assert.deepEqual(parseFile("SKILL.md", `\uFEFF${text.replaceAll("\n", "\r\n")}`), result);
});

test("an unknown key is a warning, also beside errors", () => {
  const text = edited(IDENTITY, "core_values", 'red_line = ["No debt"], core_values');
  const expected = ["3:37 soul.red_line is not a known key; did you mean red_lines?"];
  assert.deepEqual([identity(text).ok, summary(identity(text).warnings)], [true, expected]);
  const invalid = identity(edited(text, "EXPERT", "GURU"));
  assert.deepEqual([invalid.ok, summary(invalid.warnings)], [false, expected]);
});

test("a key in the wrong table is one finding, which says where it belongs", () => {
  const optional = identity(`${IDENTITY}version = 2\n`);
  assert.deepEqual(summary(optional.warnings), [
    "13:1 skills.domains[0].version is not a known key; move it to the top level",
  ]);
  const required = identity(`${edited(IDENTITY, 'title = "Chief Financial Officer"\n', "")}title = "Chief"\n`);
  assert.deepEqual(summary(required.errors), ["1:1 the file needs title; move skills.domains[0].title there"]);
  assert.deepEqual(required.warnings, []);
});

test("where any key is allowed, only a typo with a fitting value is reported", () => {
  const warnings = (line) => summary(skill(`name: ada\ndescription: Reads tides.\n${line}\n`).warnings);
  assert.deepEqual(warnings("licence: MIT"), ["4:1 licence is not a known key; did you mean license?"]);
  assert.deepEqual(warnings("tools: Read, Grep"), ["4:1 tools is not a known key; did you mean allowed-tools?"]);
  assert.deepEqual([...warnings("licence: [7]"), ...warnings("tools: hammer"), ...warnings("author: Ada")], []);
});

test("YAML is version 1.2, with text keys, aliases and merge keys", () => {
  const { data } = withMetadata("a: &a {no: 07:14, 1.0: 2026-02-03}\nb: {<<: *a, no: 0o7}\nc: !!str 5\n__proto__: 1");
  assert.equal(
    JSON.stringify(data.metadata),
    '{"a":{"no":"07:14","1.0":"2026-02-03"},"b":{"no":7,"1.0":"2026-02-03"},"c":"5","__proto__":1}',
  );
});

test("no digit of a large number is lost", () => {
  const id = 12345678901234567890n;
  assert.equal(withMetadata(`id: ${id}`).data.metadata.id, id);
  assert.equal(parseFile(".claude-plugin/plugin.json", `{"name": "tides", "id": ${id}}`).data.id, id);
});

test("TOML's dates in a free-form map become the text that advisorlint gives them", () => {
  const dates = "[2026-03-09, 08:30, 2026-03-09 08:30:00z, 2026-03-09T08:30:00.123456789-07:00]";
  assert.deepEqual(identity(`${IDENTITY}[metadata]\nseen = ${dates}\n`).data.metadata.seen, [
    "2026-03-09",
    "08:30:00",
    "2026-03-09T08:30:00+00:00",
    "2026-03-09T08:30:00.123456-07:00",
  ]);
});

test("a value that goes on without indentation is read, with a warning or as an error", () => {
  const frontmatter = 'name: ada\ndescription: "Reads\ntides."\nlicence: MIT\n';
  const result = skill(frontmatter);
  assert.equal(result.data.description, "Reads tides.");
  assert.deepEqual(
    result.warnings.map(({ line, column }) => `${line}:${column}`),
    ["4:1", "5:1"],
  );
  const { errors } = parseFile(".claude/agents/ada.md", `---\n${frontmatter}---\n`);
  assert.match(summary(errors).join(), /^4:1 .*Claude Code does not load the agent/);
});

// The file's name and text, and the start of its one error.
const SYNTAX_ERRORS = [
  ["SKILL.md", "", "1:1 no --- opens the frontmatter"],
  ["SKILL.md", "\n---\nname: ada\n---\n", "2:1 the frontmatter must start on line 1"],
  ["SKILL.md", "---\nname: ada\n\n# Ada\n\nGoal: tides\n\n---\n", "1:1 the frontmatter is never closed"],
  ["SKILL.md", "---\n---\n", "1:1 the frontmatter is empty"],
  ["SKILL.md", "---\nname: Use when: wet\n---\n", "2:15 a colon and a space in an unquoted value"],
  ["SKILL.md", '---\nname: "ada\ndescription: "Tides"\n---\n', "2:7 this quote is never closed"],
  ["SKILL.md", "---\nname: a\n'name': b\n---\n", "3:1 this key is set twice: first on line 2"],
  ["SKILL.md", "---\nname: *ada\n---\n", "2:7 YAML reads a leading * as an alias"],
  ["SKILL.md", "---\nname: &loop [*loop]\n---\n", "2:14 YAML reads a leading * as an alias"],
  ["SKILL.md", "---\nname: !!js/function f\n---\n", "2:7 YAML reads a leading ! as a tag"],
  ["SKILL.md", "---\nname: {{ name }}\n---\n", "2:7 YAML reads this as a map whose key is not text"],
  ["SKILL.md", "---\nname: a\u001b\n---\n", "2:8 YAML does not allow this control character"],
  ["SKILL.md", "---\nname: a\n<<<<<<< ours\nb: c\n=======\n>>>>>>> theirs\n---\n", "3:1 a merge conflict"],
  ["SKILL.md", "---\nname: [file]: text\n---\n", "2:13 the value ends before this colon"],
  ["SKILL.md", "---\nname: {a} :\n  - b\n---\n", "2:11 the value ends before this colon"],
  ["SKILL.md", '---\nname: "a"\nb: !<x\n---\n', "3:4 "],
  ["SKILL.md", "---\nname: >\n\n    \n  a\n---\n", "4:1 this blank line has more spaces"],
  ["SKILL.md", "---\nname: a\n  # b\n  c\n---\n", "3:3 this # starts a comment"],
  ["SKILL.md", "---\nname: |\n  a\n\tb\n---\n", "4:1 this line is indented with a tab"],
  ["a.identity.toml", "seen = 0000-01-01\n", "1:8 many TOML parsers reject the year 0"],
  ["a.identity.toml", `title = "${"a".repeat(300_000)}"\n`, "1:9 this text is too long"],
  ["a.identity.toml", 'title = "a"\rb = 1\n', "1:12 TOML does not allow a carriage return"],
  ["a.identity.toml", 'values = ["a"\ntitle = "b"\n', "1:10 this [ is never closed"],
  ["a.identity.toml", "red_lines = []\nredLines = []\n", "2:1 this is the same key as red_lines"],
  [".claude-plugin/plugin.json", '{"name": "a",\n}', "1:13 JSON does not allow a trailing comma"],
  [".claude-plugin/plugin.json", '{"name": "a"\n"b": 1}', "1:12 a comma is missing"],
  [".claude-plugin/plugin.json", '{"name": "a", "name": "b"}', "1:15 this key is set twice"],
  ["a.identity.toml", '```toml\ntitle = "a"\n```\n', "1:1 a Markdown fence"],
  ["a.identity.toml", 'title\u00A0= "a"\n', "1:6 a no-break space"],
  ["a.identity.toml", "title = Chief of Staff\n", "1:9 this value is not a number"],
  [".claude-plugin/plugin.json", "{“name”: 1}", "1:2 typographic quotes"],
  ["a.dispatch", "\n", "1:1 the file is empty"],
];

for (const [path, text, start] of SYNTAX_ERRORS) {
  test(`${path}: ${start}`, () => {
    const errors = summary(parseFile(path, text).errors);
    assert.deepEqual([errors.length, errors[0].slice(0, start.length)], [1, start]);
  });
}

test("a file that is too deep or too large is one error", () => {
  const deep = "[".repeat(20_000) + "]".repeat(20_000);
  const doubling = Array.from({ length: 30 }, (_, level) => `k${level + 1}: &k${level + 1} [*k${level}, *k${level}]`);
  const nesting = Array.from({ length: 70 }, (_, level) => `k${level + 1}: &k${level + 1} [*k${level}]`);
  const results = [
    [withMetadata(`a: ${deep}`), /deeper than 64/],
    [identity(`a = ${deep}`), /deeper than 64/],
    [parseFile(".claude-plugin/plugin.json", deep), /deeper than 64/],
    [withMetadata(["k0: &k0 a", ...nesting].join("\n")), /deeper than 64/],
    [withMetadata(["k0: &k0 a", ...doubling].join("\n")), /over 100,000 values/],
    [withMetadata(`a: ${"é".repeat(140_000)}`), /over 256 KiB/],
    [identity(`# ${"x".repeat(4_200_000)}`), /over 4 MiB/],
  ];
  for (const [{ errors }, message] of results) {
    assert.equal(errors.length, 1);
    assert.match(errors[0].message, message);
  }
});

test("findings repeat no value of a private format", () => {
  const edits = [
    ["friend", "Zebedee"],
    ["1988-07-12", "19880712"],
    ["ivo-lark", "Zebedee!"],
    ["\n  date: 1988-07-12\n  location: Truro", " {date: 1988-07-12, location: Truro, Zebedee}"],
    ["Truro", "!Zebedee"],
    ["Truro", '"Truro" Zebedee'],
  ];
  for (const [before, after] of edits) {
    const result = parseFile("entities/people/ivo-lark.md", `---\n${edited(PERSON, before, after)}---\n`);
    const findings = [...(result.errors ?? []), ...result.warnings];
    assert.ok(findings.length > 0, after);
    assert.doesNotMatch(JSON.stringify(findings), /Zebedee|1988/);
  }
});

test("extra values apply to each function, and appear in messages", () => {
  const text = edited(IDENTITY, "EXPERT", "GURU");
  const options = { extraValues: toml.parse('nexus-identity.skills.domains.level = ["GURU"]') };
  assert.equal(identity(text).ok, false);
  assert.equal(identity(text, options).data.skills.domains[0].level, "GURU");
  assert.equal(parse("nexus-identity", toml.parse(text), options).ok, true);
  assert.equal(nexus.parse(toml.parse(text), options).ok, true);
  assert.match(identity(edited(text, "GURU", "GURO"), options).errors[0].message, /did you mean "GURU"/);
  assert.equal(identity(edited(IDENTITY, "ANALYTICAL", "GURU"), options).ok, false);
});

test("a mistake in the options is thrown", () => {
  const withExtra = (table) => () => skill(SEAT, { extraValues: { "chiron-seat": table } });
  assert.throws(withExtra({ name: ["a"] }), { name: "RangeError", message: /"name" is not an enum of chiron-seat/ });
  assert.throws(withExtra({ "x-chiron.mode": "duet" }), /needs a list/);
  assert.throws(withExtra({ "x-chiron.mode": ["Persona"] }), /too close to "persona"/);
  assert.throws(() => skill(SEAT, { extraValues: { "chiron-seats": {} } }), /there is no format "chiron-seats"/);
  assert.equal(skill(SEAT, { extraValues: { "our-mentor": { tone: ["dry"] } } }).format, "chiron-seat");
  assert.throws(() => skill(SEAT, { extraValues: { "nexus-identity": { title: ["a"] } } }), /"title" is not an enum/);
  assert.throws(() => parseFile("SKILL.md", Buffer.from("---")), { name: "TypeError", message: /must be strings/ });
  assert.throws(() => skill(SEAT, { format: "seat" }), { name: "RangeError", message: /the formats are/ });
});

test("each format has an entry point, which also loads with require", () => {
  const require = createRequire(import.meta.url);
  for (const id of Object.keys(formats)) {
    const entry = require(`advisorlint-schemas/${id}`);
    assert.deepEqual([entry.schema, entry.parse({ name: 7 })], [schemas[id], parse(id, { name: 7 })]);
  }
});

test("every enum's values are exported under the name of its type", async () => {
  assert.deepEqual(ChironMode, ["corpus", "persona", "original"]);
  for (const id of Object.keys(formats)) {
    const exported = Object.values(await import(`advisorlint-schemas/${id}`)).map((value) => JSON.stringify(value));
    JSON.stringify(schemas[id], (key, value) => {
      if (key === "if" || key === "not") return undefined;
      if (key === "enum") assert.ok(exported.includes(JSON.stringify(value)), `${id}: ${value}`);
      return value;
    });
  }
});
