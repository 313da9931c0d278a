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
