// A required key that is missing is often there, under another name or in another map.

import type { Document } from "./document.js";
import { type DataPath, toPointer } from "./problems.js";
import type { Shape } from "./shape.js";
import { nearest } from "./similarity.js";
import { isMap, mapsIn } from "./values.js";

/** The path of each key, at any depth, that no part of the schema knows. The outer ones come first. */
export function unlistedKeys(document: Document, rootShape: Shape): DataPath[] {
  return mapsIn(document.data).flatMap(([path, map]) => {
    const shape = rootShape.at(path, document.data);
    const keys = shape.listsEveryKey ? Object.keys(map).filter((key) => !shape.knows(key)) : [];
    return keys.map((key) => [...path, key]);
  });
}

/** Each unknown key accounts for one missing key at most. */
export class MissingKeys {
  readonly #unknownByName = new Map<string | undefined, DataPath[]>();

  constructor(
    private readonly document: Document,
    rootShape: Shape,
  ) {
    for (const path of unlistedKeys(document, rootShape)) {
      const paths = this.#unknownByName.get(path.at(-1)) ?? [];
      paths.push(path);
      this.#unknownByName.set(path.at(-1), paths);
    }
  }

  /** The unknown key of the map at `path` that was meant to be `wanted`. `shape` is that map's. */
  misspelt(path: DataPath, shape: Shape, wanted: string): string | undefined {
    const { document } = this;
    const spelling = document.spelling(path, wanted);
    const knownNames = shape.keys.length > 0 ? shape.keys.map((key) => document.spelling(path, key)) : [spelling];
    const innerKeys = keysInside(shape.child(wanted));
    return document.keys(path).find((key) => {
      const value = document.written([...path, key]);
      // If `domains` is missing, a table named `domain` is a typo, but a text is a key that has lost its table.
      const hasLostItsTable = innerKeys.includes(key) && !isMap(value) && !Array.isArray(value);
      if (shape.keys.includes(key) || hasLostItsTable) return false;
      return nearest(document.writtenKey([...path, key]), knownNames) === spelling;
    });
  }

  /** Where the key `wanted` is instead, or else where its own keys are. */
  misplaced(path: DataPath, shape: Shape, wanted: string): DataPath[] {
    const itself = this.#take([wanted]);
    if (itself.length > 0) return itself;
    const innerKeys = this.#take(keysInside(shape.child(wanted)));
    return innerKeys.length > 0 || path.length > 0 ? innerKeys : this.#inFreeFormMaps(wanted);
  }

  /** The keys of a map with no value, if they stand beside it and only lack their indentation. */
  unindented(path: DataPath, shape: Shape): DataPath[] {
    const isBeside = (key: string) => {
      const [next] = this.#unknownByName.get(key) ?? [];
      return next !== undefined && toPointer(next) === toPointer([...path.slice(0, -1), key]);
    };
    return this.#take(shape.keys.filter(isBeside));
  }

  #take(names: readonly string[]): DataPath[] {
    return names.flatMap((name) => this.#unknownByName.get(name)?.splice(0, 1) ?? []);
  }

  /** In these no key counts as unknown. */
  #inFreeFormMaps(wanted: string): DataPath[] {
    const spelling = this.document.spelling([], wanted);
    const paths = this.document.format.freeForm.map((map) => [map, spelling]);
    return paths.filter((path) => this.document.keys(path.slice(0, 1)).includes(spelling));
  }
}

/** The keys of a map, or of each map in a list. */
function keysInside(shape: Shape): readonly string[] {
  return shape.keys.length > 0 ? shape.keys : shape.item.keys;
}
