// Reads YAML 1.2 into JSON values: keys are text, and no tag makes an object.

import type { DataPath } from "../../problems.js";
import { isMap } from "../../values.js";
import { ReadError } from "../findings.js";
import type { FileRules } from "../rules.js";
import type { Source, Span } from "../source.js";
import { type Alias, isAlias, isScalar, isYamlMap, type YAMLMap, type YamlNode } from "./libraries.js";
import { emptyMap, type Parsed, Positions, previousCharacter, repeatedKey } from "./parsed.js";
import { needsQuotes, specialSpace } from "./yaml-errors.js";
import { parseYaml, type YamlTree } from "./yaml-tree.js";

const CORE_TAG = /^tag:yaml\.org,2002:(str|int|float|bool|null|seq|map)$/;

/** The data is null if the region holds no value. */
export function readYaml(source: Source, region: Span, rules: FileRules): Parsed {
  const tree = parseYaml(source, region, rules);
  const builder = new Builder(source, tree);
  const data = builder.build(tree.root, []);
  return { data, hasRecords: false, positions: builder.positions, findings: tree.findings };
}

class Builder {
  readonly positions = new Positions();
  readonly #anchors = new Map<string, { value: unknown; valueCount: number }>();

  constructor(
    private readonly source: Source,
    private readonly tree: YamlTree,
  ) {}

  build(node: YamlNode | null, path: DataPath, key?: Span): unknown {
    const keyEnd = key?.end ?? 0;
    const span = node ? this.tree.spanOf(node) : { start: keyEnd, end: keyEnd };
    const countBefore = this.positions.valueCount;
    this.positions.set(path, { key, value: span });
    if (!node) return null;
    if (isAlias(node)) return this.#alias(node, span);
    this.#rejectTag(node, span);
    let value: unknown;
    if (isScalar(node)) {
      this.#rejectTextMeantAsStructure(span, key);
      value = node.value;
    } else if (isYamlMap(node)) {
      value = this.#map(node, path);
    } else {
      value = node.items.map((item, index) => this.build(item as YamlNode, [...path, String(index)]));
    }
    if (node.anchor) this.#anchors.set(node.anchor, { value, valueCount: this.positions.valueCount - countBefore });
    return value;
  }

  #alias(node: Alias, span: Span): unknown {
    const anchor = this.#anchors.get(node.source);
    if (!anchor)
      throw new ReadError(needsQuotes(span, "YAML reads a leading * as an alias, and no anchor has this name"));
    this.positions.countValues(anchor.valueCount, span);
    return anchor.value;
  }

  #map(node: YAMLMap.Parsed, path: DataPath): unknown {
    const values = emptyMap();
    let inherited: unknown[] = [];
    for (const pair of node.items) {
      const { name, span, isPlain } = this.#key(pair.key, node);
      const earlier = this.positions.get([...path, name])?.key;
      if (earlier) throw new ReadError(repeatedKey(this.source, earlier, span));
      const value = this.build(pair.value, [...path, name], span);
      const merged = [value].flat();
      if (name === "<<" && isPlain && merged.every(isMap)) inherited = merged;
      else values[name] = value;
    }
    return Object.assign(emptyMap(), ...inherited.toReversed(), values); // An earlier map wins.
  }

  #key(node: YamlNode | null, parent: YamlNode): { name: string; span: Span; isPlain: boolean } {
    if (!isScalar(node)) {
      throw new ReadError(needsQuotes(this.tree.spanOf(parent), "YAML reads this as a map whose key is not text"));
    }
    const span = this.tree.spanOf(node);
    if (node.source === "" && node.type === "PLAIN") this.#rejectColonAfterValue(span);
    this.#rejectTag(node, span);
    this.#rejectSpecialSpace(span.start);
    if (node.anchor) this.#anchors.set(node.anchor, { value: node.source, valueCount: 1 });
    return { name: node.source, span, isPlain: node.type === "PLAIN" && !node.tag };
  }

  /** In `hint: [file]: text`, the parser takes the second colon for that of an empty key. Others reject it. */
  #rejectColonAfterValue(emptyKey: Span): void {
    const before = previousCharacter(this.source, emptyKey.start);
    const isOnSameLine = this.source.lineAt(before.start).end > emptyKey.start;
    if (!isOnSameLine || !/[\]}"']/.test(this.source.slice(before))) return;
    throw new ReadError(needsQuotes(this.source.restOfLine(before.end), "the value ends before this colon"));
  }

  #rejectTag({ tag }: YamlNode, span: Span): void {
    if (tag === undefined || CORE_TAG.test(tag)) return;
    throw new ReadError(needsQuotes(span, "YAML reads a leading ! as a tag, and tags are not supported"));
  }

  /** Text such as `Note: ...` is prose if it has a capital, or if it follows a key on the same line. */
  #rejectTextMeantAsStructure(text: Span, key: Span | undefined): void {
    const startsItsLine = !key || this.source.lineAt(key.end).end < text.start;
    if (startsItsLine && !/\p{Lu}/u.test(this.source.text.charAt(text.start))) this.#rejectSpecialSpace(text.start);
  }

  #rejectSpecialSpace(offset: number): void {
    const explanation = specialSpace(this.source, offset);
    if (explanation) throw new ReadError(explanation);
  }
}
