// A team's further values for the enums of a format.

import type { Definition, FormatInfo } from "./definitions.js";
import { convertedPath } from "./document.js";
import { toPointer } from "./problems.js";
import type { ParseOptions } from "./results.js";
import { Shape } from "./shape.js";
import { correctTypo } from "./similarity.js";
import { formatValue, isMap } from "./values.js";

/** The values by the JSON Pointer of their field, which has converted keys and no list indexes. */
export type ExtraValues = ReadonlyMap<string, readonly unknown[]>;

/**
 * The values for a format, with those for the formats that it extends.
 *
 * @throws RangeError for what advisorlint rejects in a configuration.
 */
export function extraValuesOf(definition: Definition, { extraValues = {} }: ParseOptions): ExtraValues {
  const valuesByPointer = new Map<string, unknown[]>();
  for (const id of definition.lineage) {
    for (const [field, values] of fields(extraValues[id] ?? {}, [])) {
      const keys = keysOf(field, definition.info);
      const choices = choicesAt(keys, Shape.of(definition.schema));
      if (choices.length === 0) throw new RangeError(`extra values: "${field}" is not an enum of ${id}`);
      if (!Array.isArray(values)) throw new RangeError(`extra values: "${field}" needs a list of values`);
      if (definition.hasLockedRule) rejectRespellings(values, choices, id);
      const pointer = toPointer(keys);
      valuesByPointer.set(pointer, [...(valuesByPointer.get(pointer) ?? []), ...values]);
    }
  }
  return valuesByPointer;
}

/** Without quotes, TOML reads `voice.style` as a table within a table. Both spellings are accepted. */
function fields(table: unknown, keys: string[]): [string, unknown][] {
  if (!isMap(table)) return [[keys.join("."), table]];
  return Object.entries(table).flatMap(([key, value]) => fields(value, [...keys, key]));
}

function keysOf(field: string, format: FormatInfo): readonly string[] {
  return convertedPath(field.replaceAll("[]", "").split("."), format);
}

function choicesAt(keys: readonly string[], root: Shape): unknown[] {
  let shape = root;
  for (const key of keys) {
    if (!shape.keys.includes(key)) return [];
    shape = shape.child(key);
    if (shape.values("items").length > 0) shape = shape.item;
  }
  return shape.values("enum").flat();
}

/** A locked rule looks for exact values, so another spelling of one would get round it. */
function rejectRespellings(values: unknown[], choices: unknown[], id: string): void {
  const names = choices.filter((choice) => typeof choice === "string");
  for (const value of values) {
    const original = typeof value === "string" && !names.includes(value) && correctTypo(value, names);
    if (original) {
      throw new RangeError(
        `extra values: ${formatValue(value)} is too close to "${original}", and ${id} has a locked rule`,
      );
    }
  }
}
