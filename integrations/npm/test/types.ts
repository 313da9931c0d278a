// `make interop` compiles this file in strict mode, against the installed tarball.

import {
  type AgentoNexusIdentity,
  type ChironProvenance,
  type ChironSeat,
  type Format,
  type Formats,
  formats,
  type NexusVoiceStyle,
  type ParseError,
  parse,
  schemas,
} from "advisorlint-schemas";
import { parseFile } from "advisorlint-schemas/files";
import * as nexus from "advisorlint-schemas/nexus-identity";

export function loadIdentity(input: unknown): AgentoNexusIdentity | ParseError[] {
  const result = parse("nexus-identity", input);
  // @ts-expect-error There is no data until `ok` has been tested.
  result.data;
  return result.ok ? result.data : result.errors;
}

export function readIdentity(identity: AgentoNexusIdentity): void {
  identity.voice.style satisfies NexusVoiceStyle;
  identity.voice.verbosity satisfies number;
  identity.relationships.map((relationship) => relationship.historicalAgreementRate satisfies number | null);
  identity.metadata.review_cycle satisfies unknown;
  // @ts-expect-error A key with no default may be absent.
  identity.soul.worldview satisfies string;
  // @ts-expect-error Keys are converted, and unknown ones are dropped.
  identity.executive_name;
  // @ts-expect-error This is not one of the choices.
  identity.voice.style = "FORMAL";
}

export function provenanceOf({ "x-chiron": block }: ChironSeat): ChironProvenance | undefined {
  return block.mode === "original" ? undefined : block.provenance;
}

export function loadAny<Id extends Format>(format: Id, input: unknown): Formats[Id] {
  const result = parse(format, input);
  if (!result.ok) throw new Error(`not a ${formats[format].title}: ${schemas[format].description}`);
  return result.data;
}

// @ts-expect-error There is no such format.
parse("nexus", {});

export function modeOf(path: string, text: string): ChironSeat["x-chiron"]["mode"] | number | undefined {
  const result = parseFile(path, text);
  // @ts-expect-error The file may be in no format.
  result.ok;
  if (!result?.ok) return result?.errors[0]?.endColumn;
  if (result.format === "theseus-dispatch") return result.data.length;
  return result.format === "chiron-seat" ? result.data["x-chiron"].mode : undefined;
}

export function loadNamed(text: string): AgentoNexusIdentity | undefined {
  const result = parseFile("finance.toml", text, { format: "nexus-identity" });
  return result.ok ? result.data : undefined;
}

/** As the README has it. */
export function loadAsZodDid(input: unknown): (AgentoNexusIdentity & { lastUpdated: string }) | undefined {
  const result = nexus.parse(input, { extraValues: { "nexus-identity": { "voice.style": ["SOCRATIC"] } } });
  if (!result.ok) return undefined;
  const identity = { ...result.data, lastUpdated: result.data.lastUpdated ?? new Date().toISOString() };
  return identity;
}

nexus.NexusVoiceStyle satisfies readonly nexus.NexusVoiceStyle[];
