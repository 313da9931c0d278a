// What only a JavaScript caller can give to `parse`, and the wording of the errors.
// `make interop` runs this file against the installed tarball.

import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { test } from "node:test";
import { formats, parse, schemas } from "advisorlint-schemas";
import * as toml from "smol-toml";

const IDENTITY = `executive_name = "Odile Marchbank"
title = "Chief Financial Officer"

[soul]
mission = "Stay solvent."
core_values = ["Cash first"]

[voice]
style = "ANALYTICAL"
tone_descriptors = ["dry"]
verbosity = 1

[decision_style]
risk_disposition = "RISK_CAUTIOUS"
time_horizon_bias = "MEDIUM_TERM"

[[skills.domains]]
domain = "treasury"
level = "EXPERT"

[[relationships]]
executive_name = "Ravi Thistlewood"
affinity = "ALLY"
historical_agreement_rate = 0.45

[metadata]
review_cycle = "quarterly"
`;
const SKILL = { name: "raised-beds", description: "Plans raised beds." };

function parseIdentity(before, after, options) {
  assert.ok(IDENTITY.includes(before));
  return parse("nexus-identity", toml.parse(IDENTITY.replace(before, after), options));
}

function seat(block) {
  const provenance = { subject: "Ingrid Solvang", living: true, license: "none", sources: ["A", "B", "C"] };
  const chiron = { display_name: "Lens", mode: "corpus", domains: ["ice"], ...block };
  return { ...SKILL, "x-chiron": { ...chiron, provenance: { ...provenance, ...block.provenance } } };
}

function assertOneError(result, pointer, message) {
  assert.deepEqual(result, { ok: false, errors: [{ pointer, message }] });
}

function deepFreeze(value) {
  if (typeof value === "object") Object.values(value).forEach(deepFreeze);
  return Object.freeze(value);
}

const RATE = "/relationships/0/historicalAgreementRate";
const RATE_NAME = "relationships[0].historical_agreement_rate";
const IN_RANGE = "write a number that is at least 0 and at most 1";
// The text before and after an edit, the pointer, and the message.
const MISTAKES = [
  ["0.45", "nan", RATE, `${RATE_NAME} cannot be NaN; ${IN_RANGE}`],
  ["0.45", "-inf", RATE, `${RATE_NAME} cannot be -Infinity; ${IN_RANGE}`],
  ["0.45", "45", RATE, `${RATE_NAME} cannot be 45; ${IN_RANGE}`],
  ["0.45", '"0.45"', RATE, `${RATE_NAME} must be a number, not "0.45"; write it in digits, without quotes`],
  [
    '"quarterly"',
    "inf",
    "/metadata/review_cycle",
    "metadata.review_cycle is Infinity, which JSON cannot hold; put it in quotes",
  ],
  [
    "title",
    "last_updated = 2026-03-09T08:30:00Z\ntitle",
    "/lastUpdated",
    "last_updated must be text, not a date or time; put it in quotes",
  ],
  [
    "core_values",
    "coreValues = ['a']\ncore_values",
    "/soul/coreValues",
    "soul.coreValues is the same key as core_values; keep one, in snake_case",
  ],
  [
    'core_values = ["Cash first"]',
    "coreValues = []",
    "/soul/coreValues",
    "soul.coreValues is empty; add at least one item",
  ],
  [
    '["dry"]',
    '["a", "b", "c", "d", "e", "f"]',
    "/voice/toneDescriptors",
    "voice.tone_descriptors has 6 items and the most is 5; take out 1 or more",
  ],
  [
    '"EXPERT"',
    "5",
    "/skills/domains/0/level",
    'skills.domains[0].level cannot be 5; write "NOVICE", "BASIC", "PROFICIENT", "ADVANCED" or "EXPERT"',
  ],
  ["mission", "mision", "/soul/mision", "soul.mision is not a known key; rename it to mission"],
  ["core_values", "core-vaules", "/soul/core-vaules", "soul.core-vaules is not a known key; rename it to core_values"],
  [
    'level = "EXPERT"',
    "",
    "/skills/domains/0",
    'skills.domains[0] needs level; add it, set to "NOVICE", "BASIC", "PROFICIENT", "ADVANCED" or "EXPERT"',
  ],
];

for (const [before, after, pointer, message] of MISTAKES) {
  test(message, () => assertOneError(parseIdentity(before, after), pointer, message));
}

test("each missing key is an error, spelt as an author writes it", () => {
  const { errors } = parse("nexus-identity", {
    ...toml.parse(IDENTITY),
    executive_name: undefined,
    decision_style: undefined,
  });
  assert.deepEqual(
    errors.map((error) => error.message.split(";")[0]),
    ["the data needs executive_name", "the data needs decision_style"],
  );
});

test("an error under a condition names the condition", () => {
  assertOneError(
    parse("chiron-seat", seat({ mode: "persona" })),
    "/x-chiron/mode",
    'x-chiron.mode cannot be "persona" when x-chiron.provenance.living is true and x-chiron.provenance.license is not "granted"; change one of them',
  );
  assertOneError(
    parse("chiron-seat", seat({ provenance: { sources: ["A"] } })),
    "/x-chiron/provenance/sources",
    'x-chiron.provenance.sources has 1 item and needs at least 3 when x-chiron.mode is "corpus"; add 2 or more',
  );
});

test("of several forms, the one with the value's type is reported", () => {
  const result = parse("agent-skill", { ...SKILL, "allowed-tools": ["Read", 7] });
  assertOneError(result, "/allowed-tools/1", "allowed-tools[1] must be text, not 7; put it in quotes");
});

test("a value that breaks several keywords is one error", () => {
  const result = parse("agent-skill", { ...SKILL, name: `${"A".repeat(70)}\n` });
  assertOneError(result, "/name", "name has a line break; write it on the line of its key, with no | or >");
});

test("a date is not a map", () => {
  const { errors } = parse("agent-skill", { ...SKILL, metadata: new Date(0) });
  assert.equal(errors.length, 1);
  assert.match(errors[0].message, /^metadata must be a map, not a date or time/);
});

test("a date in a free-form map becomes the text that advisorlint gives it", () => {
  const dates = "[2026-03-09, 08:30:00, 2026-03-09T08:30:00, 2026-03-09T08:30:00Z, 2026-03-09T08:30:00.25-07:00]";
  assert.deepEqual(parseIdentity('"quarterly"', dates).data.metadata.review_cycle, [
    "2026-03-09",
    "08:30:00",
    "2026-03-09T08:30:00",
    "2026-03-09T08:30:00+00:00",
    "2026-03-09T08:30:00.250000-07:00",
  ]);
});

test("an unknown key is dropped, whatever its value", () => {
  const { data } = parseIdentity("verbosity = 1", "verbosty = nan");
  assert.equal(data.voice.verbosity, 0.5);
  assert.equal("verbosty" in data.voice, false);
});

test("a BigInt is a number if a number can hold it", () => {
  const options = { integersAsBigInt: true };
  assert.equal(parseIdentity("", "", options).data.voice.verbosity, 1);
  assertOneError(
    parseIdentity('"quarterly"', "9007199254740993", options),
    "/metadata/review_cycle",
    "metadata.review_cycle is 9007199254740993, which JSON cannot hold; put it in quotes",
  );
});

test("other JavaScript values are errors", () => {
  for (const value of [
    new Map(),
    new Set(),
    () => 1,
    Symbol("a"),
    new Date(Number.NaN),
    new Uint8Array(1),
    undefined,
  ]) {
    const { errors } = parse("agent-skill", { ...SKILL, metadata: { "a/b": [value] } });
    assert.deepEqual(
      errors.map((error) => error.pointer),
      ["/metadata/a~1b/0"],
    );
  }
});

test("input that is not a map is one error", () => {
  for (const input of [undefined, null, "name: a", 7, [], new Date(0)]) {
    assert.deepEqual(
      parse("agent-skill", input).errors.map((error) => error.pointer),
      [""],
    );
  }
});

test("data that contains itself, or that aliases make vast, is one error", () => {
  const loop = {};
  loop.first = loop.second = loop;
  let vast = ["a"];
  for (let level = 0; level < 40; level++) vast = [vast, vast];
  assert.match(parse("agent-skill", { ...SKILL, metadata: loop }).errors[0].message, /contains itself/);
  assert.match(parse("agent-skill", { ...SKILL, metadata: { vast } }).errors[0].message, /over 100,000 values/);
});

test("__proto__ and the names that objects inherit are keys like any other", () => {
  const metadata = JSON.parse('{"__proto__": {"admin": true}, "constructor": 1, "toString": 2}');
  const { data } = parse("agent-skill", { ...SKILL, metadata });
  assert.equal(JSON.stringify(data.metadata), JSON.stringify(metadata));
  assert.equal(data.metadata.admin, undefined);
  assert.equal({}.admin, undefined);
  assert.equal(Object.hasOwn(parseIdentity("verbosity", "constructor").data.voice, "constructor"), false);
});

test("__proto__ cannot supply a required key", () => {
  const input = JSON.parse('{"__proto__": {"description": "Surveys walls."}}');
  assert.equal(parse("copilot-agent", input).ok, false);
});

test("the input is not changed, and the data shares nothing with it or with other results", () => {
  const input = deepFreeze(toml.parse(IDENTITY));
  const { data } = parse("nexus-identity", input);
  data.metadata.review_cycle = "never";
  data.soul.redLines.push("No debt");
  assert.equal(input.metadata.review_cycle, "quarterly");
  assert.deepEqual(parse("nexus-identity", input).data.soul.redLines, []);
});

test("data can be parsed again", () => {
  const result = parseIdentity("", "");
  assert.deepEqual(parse("nexus-identity", result.data), result);
});

test("an unknown format is the caller's mistake", () => {
  assert.throws(() => parse("constructor", {}), { name: "RangeError", message: /the formats are .*nexus-identity/ });
});

test("the schemas are exported as values and as files", () => {
  const require = createRequire(import.meta.url);
  const index = require("advisorlint-schemas/schemas/dist/index.json");
  assert.deepEqual(Object.keys(formats), Object.keys(index.formats));
  for (const id of Object.keys(formats)) {
    assert.deepEqual(schemas[id], require(`advisorlint-schemas/schemas/dist/${id}.schema.json`));
  }
});
