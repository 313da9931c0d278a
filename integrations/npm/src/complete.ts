// The data that `parse` returns: with defaults and without unknown keys.

import { type Document, NOT_JSON } from "./document.js";
import { notJsonMessage } from "./messages.js";
import type { DataPath, Problem } from "./problems.js";
import type { Shape } from "./shape.js";
import { isDate, isMap } from "./values.js";

/** `notJson` has a problem for each value in `data` that JSON cannot hold. */
export function complete(document: Document, rootShape: Shape): { data: unknown; notJson: Problem[] } {
  const notJson: Problem[] = [];

  function completeValue(value: unknown, path: DataPath, shape: Shape): unknown {
    if (Array.isArray(value))
      return value.map((item, index) => completeValue(item, [...path, String(index)], shape.item));
    if (isMap(value)) return completeMap(value, path, shape);
    if (value !== NOT_JSON) return value;
    const written = document.written(path);
    // Where the schema asks for a type, it has rejected the date. Elsewhere advisorlint allows one.
    if (isDate(written) && !Number.isNaN(written.getTime())) return dateAsText(written);
    notJson.push({ path, subject: path, message: notJsonMessage(document, path) });
    return written;
  }

  function completeMap(map: Record<string, unknown>, path: DataPath, shape: Shape): unknown {
    const keepsUnknownKeys = !shape.listsEveryKey || (path.length === 0 && document.format.openTopLevel);
    const keptKeys = Object.keys(map).filter((key) => keepsUnknownKeys || shape.knows(key));
    const entries = keptKeys.map((key) => [key, completeValue(map[key], [...path, key], shape.child(key))]);
    for (const key of shape.keys) {
      const [defaultValue] = shape.child(key).values("default");
      if (defaultValue !== undefined && !Object.hasOwn(map, key)) entries.push([key, copyJson(defaultValue)]);
    }
    return Object.fromEntries(entries);
  }

  return { data: completeValue(document.data, [], rootShape), notJson };
}

function copyJson(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value));
}

/** A date as `advisorlint convert` writes it. smol-toml's `toISOString` keeps to the parts that the author wrote. */
function dateAsText(date: Date): string {
  return date
    .toISOString()
    .replace(/\.\d+/, (fraction) => fraction.padEnd(7, "0").slice(0, 7))
    .replace(".000000", "")
    .replace(/Z$/, "+00:00");
}
