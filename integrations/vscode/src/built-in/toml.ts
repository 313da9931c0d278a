// Completion and hover for TOML. The language services for it are programs of their own, which cannot be bundled.

import {
  type CompletionItem,
  CompletionItemKind,
  type MarkupContent,
  type Position,
  TextDocument,
} from "vscode-json-languageservice";
import { Shape } from "#schemas/shape.js";
import type { Assistant } from "./assistant";
import { type Cursor, cursorAt, unquoted } from "./toml-cursor";

const HEADER = /^[ \t]*\[\[?[\w. -]+\]/gm;

export function tomlAssistant(schemaText: string): Assistant {
  const root = Shape.of(JSON.parse(schemaText));

  function locate(text: string, position: Position) {
    const document = TextDocument.create("", "toml", 0, text);
    const cursor = cursorAt(text, document.offsetAt(position));
    return (
      cursor && { cursor, range: { start: document.positionAt(cursor.start), end: document.positionAt(cursor.end) } }
    );
  }

  return {
    async complete(text, position) {
      const place = locate(text, position);
      if (!place) {
        return null;
      }
      const shape = entryShape(shapeAt(root, place.cursor.parents));
      const items =
        place.cursor.role === "value" ? choices(shape, text, place.cursor) : keys(shape, text, place.cursor);
      const withEdit = ({ insertText = "", ...item }: CompletionItem) => ({
        ...item,
        textEdit: { range: place.range, newText: insertText },
      });
      return { isIncomplete: false, items: items.map(withEdit) };
    },

    async hover(text, position) {
      const place = locate(text, position);
      if (!place || place.cursor.start === place.cursor.end) {
        return null;
      }
      const { role, parents, start, end } = place.cursor;
      const path = role === "value" ? parents : [...parents, unquoted(text.slice(start, end))];
      const contents = description(shapeAt(root, path));
      return contents ? { contents, range: place.range } : null;
    },
  };
}

function shapeAt(root: Shape, keys: string[]): Shape {
  return keys.reduce((shape, key) => entryShape(shape).child(key), root);
}

/** A list stands for its items. */
function entryShape(shape: Shape): Shape {
  return shape.values("items").length > 0 ? shape.item : shape;
}

function description(shape: Shape): MarkupContent | undefined {
  const [value] = shape.values("description");
  return value ? { kind: "markdown", value } : undefined;
}

function choices(shape: Shape, text: string, { start }: Cursor): CompletionItem[] {
  const booleans = shape.values("type").flat().includes("boolean") ? [true, false] : [];
  const values = new Set([...shape.values("enum").flat(), ...shape.values("const"), ...booleans]);
  const quote = /["']/.test(text.charAt(start)) ? text.charAt(start) : "";
  return [...values].map((value) => ({
    label: String(value),
    kind: CompletionItemKind.EnumMember,
    filterText: quote + String(value) + quote,
    insertText: JSON.stringify(value),
    documentation: description(shape),
  }));
}

function keys(shape: Shape, text: string, cursor: Cursor): CompletionItem[] {
  const isHeader = cursor.role === "table";
  const isTable = (key: string) => entryShape(shape.child(key)).values("type").flat().includes("object");
  const present = keysOfTable(text, cursor);
  const names = shape.keys.filter((key) => (isHeader ? isTable(key) : !present.includes(key)));
  const hasSeparator = isHeader || /^[ \t]*[=.]/.test(text.slice(cursor.end));
  return names.map((key) => ({
    label: key,
    kind: CompletionItemKind.Property,
    insertText: hasSeparator ? key : `${key} = `,
    documentation: description(shape.child(key)),
  }));
}

/** The other keys between the headers around the cursor, if that is at the start of a line. */
function keysOfTable(text: string, { start, end }: Cursor): string[] {
  const above = text.slice(0, start).split(HEADER).at(-1) ?? "";
  const [below = ""] = text.slice(end).split(HEADER);
  const startsLine = /(?:^|\n)[ \t]*$/.test(above);
  return startsLine ? Array.from(`${above}${below}`.matchAll(/^[ \t]*([\w-]+)[ \t]*=/gm), ([, key]) => key) : [];
}
