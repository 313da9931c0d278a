// Keys that the schema does not list, or that are in the wrong case.

import type { Definition } from "../definitions.js";
import type { Document } from "../document.js";
import type { ExtraValues } from "../extra-values.js";
import { type DataPath, isWithin, type Problem, toPointer } from "../problems.js";
import { schemaErrors } from "../schema-errors.js";
import { Shape } from "../shape.js";
import { correctTypo, nearest } from "../similarity.js";
import { childOf, isMap, mapsIn } from "../values.js";
import type { FileRules, Reporting } from "./rules.js";

const BOOLEAN_WORD = /^(?:true|false|yes|no|on|off)$/i; // A host may read these as booleans.

export interface KeyProblem {
  reporting: Reporting;
  path: DataPath;
  problem: string;
  help: string;
}

interface Suggestion {
  /** The known key, as authors write it. */
  spelling: string;
  isTypo: boolean;
}

export class KeyChecker {
  readonly #shape: Shape;

  constructor(
    private readonly document: Document,
    private readonly definition: Definition,
    private readonly rules: FileRules,
    private readonly extraValues: ExtraValues,
  ) {
    this.#shape = Shape.of(definition.schema);
  }

  /** A key that one of the schema's problems accounts for is left out. */
  *problems(schemaProblems: Problem[]): Iterable<KeyProblem> {
    const invalid = new Set(schemaProblems.flatMap(({ subject, covers = [] }) => [subject, ...covers]).map(toPointer));
    for (const [mapPath, map] of mapsIn(this.document.data)) {
      const shape = this.#shape.at(mapPath, this.document.data);
      for (const key of shape.keys.length > 0 ? Object.keys(map) : []) {
        const path = [...mapPath, key];
        let problem: KeyProblem | undefined;
        if (shape.keys.includes(key)) problem = this.#wrongCase(mapPath, key);
        else if (!shape.knows(key) && !invalid.has(toPointer(path))) problem = this.#unknown(path, shape);
        if (problem) yield problem;
      }
    }
  }

  #wrongCase(mapPath: DataPath, key: string): KeyProblem | undefined {
    const path = [...mapPath, key];
    const spelling = this.document.spelling(mapPath, key);
    if (this.document.writtenKey(path) === spelling) return undefined;
    const problem = `${this.document.name(path)} is not in snake_case`;
    return { reporting: this.rules.keyCase, path, problem, help: `write ${spelling}` };
  }

  /** Where other keys are allowed, only a typo of a known one is reported. `shape` is that of the key's map. */
  #unknown(path: DataPath, shape: Shape): KeyProblem | undefined {
    const isTopLevel = path.length === 1;
    const reporting = shape.listsEveryKey ? this.rules.unknownKey : !isTopLevel && this.rules.misspeltKeys;
    if (!reporting) return undefined;
    const allowsOthers = !shape.listsEveryKey || (isTopLevel && this.document.format.openTopLevel);
    const suggestion = this.#alias(path) ?? this.#nearestKey(path, shape);
    if (allowsOthers && !suggestion?.isTypo) return undefined;
    const help = suggestion ? `did you mean ${suggestion.spelling}?` : (this.#helpToMove(path) ?? "remove it");
    return { reporting, path, problem: `${this.document.name(path)} is not a known key`, help };
  }

  #alias(path: DataPath): Suggestion | undefined {
    const alias = this.rules.keyAliases.find(({ key }) => path.length === 1 && path[0] === key);
    if (!alias || this.document.keys([]).includes(alias.means)) return undefined;
    const pattern = new RegExp(alias.pattern);
    const hasMatch = [this.document.written(path)]
      .flat()
      .some((item) => typeof item === "string" && pattern.test(item));
    if (!hasMatch || !this.#wouldAccept(path, alias.means)) return undefined;
    return { spelling: this.document.spelling([], alias.means), isTypo: true };
  }

  /** The nearest of the known keys that the map lacks, and that could take the value. */
  #nearestKey(path: DataPath, shape: Shape): Suggestion | undefined {
    const { document } = this;
    const mapPath = path.slice(0, -1);
    const map = mapPath.reduce(childOf, document.data);
    const absent = shape.keys.filter((key) => childOf(map, key) === undefined);
    const candidates = new Map(absent.map((key) => [document.spelling(mapPath, key), key]));
    const written = document.writtenKey(path);
    for (;;) {
      const spelling = nearest(written, [...candidates.keys()]);
      if (spelling === undefined) return undefined;
      if (this.#wouldAccept(path, candidates.get(spelling) ?? spelling)) {
        return { spelling, isTypo: correctTypo(written, [spelling]) !== undefined };
      }
      candidates.delete(spelling);
    }
  }

  /** Whether the value at `path` would be valid under another key of its map. */
  #wouldAccept(path: DataPath, knownKey: string): boolean {
    const value = path.reduce(childOf, this.document.data);
    const readings = typeof value === "string" && BOOLEAN_WORD.test(value) ? [value, true] : [value];
    return readings.some((reading) => {
      const trial = withValue(this.document.data, this.#shape, [...path.slice(0, -1), knownKey], reading);
      const errors = schemaErrors(this.definition.validate, trial.data, this.extraValues);
      return !errors.some((error) => isWithin(error.path, trial.path));
    });
  }

  /** A key lands in the wrong map if it is a line too low, or an indent out. */
  #helpToMove(path: DataPath): string | undefined {
    const { document } = this;
    const key = path.at(-1) ?? "";
    for (let length = path.length - 1; length >= 0; length--) {
      const ancestor = path.slice(0, length);
      const shape = this.#shape.at(ancestor, document.data);
      if (shape.keys.includes(key))
        return `move it ${length > 0 ? `into ${document.name(ancestor)}` : "to the top level"}`;
      const holder = shape.keys.find((other) => shape.child(other).keys.includes(key));
      if (holder) return `move it into ${document.name([...ancestor, holder])}`;
    }
    return undefined;
  }
}

/**
 * A copy with one more value, and where that is. So that it is quick to validate, a list on the way keeps only that
 * item, and a map keeps only the keys that the schema lists.
 */
function withValue(data: unknown, shape: Shape, path: DataPath, value: unknown): { data: unknown; path: DataPath } {
  const [segment, ...rest] = path;
  if (segment === undefined) return { data: value, path: [] };
  const inner = withValue(childOf(data, segment), shape.at([segment], data), rest, value);
  if (!isMap(data)) return { data: [inner.data], path: ["0", ...inner.path] };
  const listed = shape.keys.filter((key) => Object.hasOwn(data, key)).map((key) => [key, data[key]]);
  return { data: Object.fromEntries([...listed, [segment, inner.data]]), path: [segment, ...inner.path] };
}
