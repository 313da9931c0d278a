// Runs the YAML parser. It rejects two things that most other parsers accept, and those are reported and then read.

import { type Explanation, type Finding, finding, ReadError } from "../findings.js";
import type { FileRules } from "../rules.js";
import type { Source, Span } from "../source.js";
import { CST, isCollection, isScalar, Lexer, parseAllDocuments, visit } from "./libraries.js";
import type { YAMLError, YamlDocument, YamlNode } from "./libraries.js";
import { mergeConflict, neverClosed, tooDeep } from "./parsed.js";
import { controlCharacter, explainYaml } from "./yaml-errors.js";

const OPTIONS = { schema: "core", resolveKnownTags: false, intAsBigInt: true, uniqueKeys: false, prettyErrors: false };
const UNCLOSED = /^Missing closing|must be sufficiently indented|^Flow .* must end with a/;
const UNSPACED_COMMENT = /^Comments must be separated/;
const MAX_REPARSED_LENGTH = 500_000; // Each value that has to be indented costs one more parse.

export interface YamlTree {
  root: YamlNode | null;
  spanOf(node: YamlNode): Span;
  findings: Finding[];
}

export function parseYaml(source: Source, region: Span, rules: FileRules): YamlTree {
  const forbidden = controlCharacter(source, region);
  if (forbidden) throw new ReadError(forbidden);
  const text = new IndentedText(source.slice(region), region.start);
  const { documents, unindentedLines } = parseAndIndent(source, region, text);
  const [document, secondDocument] = documents;
  if (secondDocument) {
    const span = source.restOfLine(text.originalOffset(secondDocument.range[0]));
    throw new ReadError({ span, problem: "a second YAML document starts here", help: "keep one document in the file" });
  }
  const comments = document?.errors.map(({ pos }) => text.originalOffset(pos[0])) ?? [];
  return {
    root: document?.contents ?? null,
    spanOf: ({ range }) => source.trimmed(text.originalSpan(range[0], range[1])),
    findings: [
      ...unindentedLines.map((offset) => unindentedLine(source, offset, rules)),
      ...comments.map((offset) => unspacedComment(source, offset, rules)),
    ],
  };
}

/** The only errors that are left in the first document are about comments. */
function parseAndIndent(source: Source, region: Span, text: IndentedText) {
  const unindentedLines: number[] = [];
  let unclosed: Explanation | undefined;
  let indentedUpTo = -1;
  for (;;) {
    const documents = parseAllDocuments(text.text, OPTIONS);
    const [document] = documents;
    const error = document && firstError(document);
    if (!error) return { documents, unindentedLines };
    const stop = text.originalOffset(error.pos[0]);
    if (error.code === "RESOURCE_EXHAUSTION") throw tooDeep(source.restOfLine(stop));
    const opening = UNCLOSED.test(error.message) ? lastOpening(document, error.pos[0]) : undefined;
    if (opening !== undefined) {
      unclosed = neverClosed(source, text.originalOffset(opening));
      const mayParseAgain = unindentedLines.length * text.text.length < MAX_REPARSED_LENGTH;
      const indented = mayParseAgain && text.indentValue(opening, error.pos[0]);
      if (indented) {
        unindentedLines.push(indented.start);
        indentedUpTo = source.lineAt(indented.end).end;
        continue;
      }
    }
    // After an error inside an indented value, a later quote or bracket only seemed to close it.
    const isUnclosed = opening !== undefined || stop <= indentedUpTo;
    const cause = isUnclosed && unclosed ? unclosed : explainYaml(source, region, error, stop);
    throw new ReadError(mergeConflict(source, region) ?? cause);
  }
}

function firstError({ errors, warnings }: YamlDocument): YAMLError | undefined {
  const wrongTags = warnings.filter(({ code }) => code === "TAG_RESOLVE_FAILED" || code === "BAD_COLLECTION_TYPE");
  const fatal = [...errors, ...wrongTags].filter(({ message }) => !UNSPACED_COMMENT.test(message));
  return fatal.sort((first, second) => first.pos[0] - second.pos[0])[0];
}

/** Where the last quoted or bracketed value before an offset starts. One inside brackets does not count. */
function lastOpening(document: YamlDocument, offset: number): number | undefined {
  let opening: number | undefined;
  visit(document, {
    Node(_key, node) {
      const isDelimited = isCollection(node) ? node.flow : isScalar(node) && node.type?.startsWith("QUOTE");
      if (!isDelimited || !node.range) return undefined;
      if (node.range[0] < offset) opening = node.range[0];
      return visit.SKIP;
    },
  });
  return opening;
}

/** A text to which spaces are added, and the way back to the offsets in the file. */
class IndentedText {
  /** For each offset in `text`, and for its end. Undefined until spaces are added. */
  #offsets: number[] | undefined;

  constructor(
    public text: string,
    private readonly start: number,
  ) {}

  originalOffset(offset: number): number {
    const within = Math.min(offset, this.text.length);
    return this.#offsets?.[within] ?? this.start + within;
  }

  originalSpan(start: number, end: number): Span {
    return { start: this.originalOffset(start), end: this.originalOffset(end) };
  }

  /**
   * Indents the further lines of the value that opens here, if it is closed on one after `stop`.
   * Returns the part of the value after `stop`, as a span in the file.
   */
  indentValue(opening: number, stop: number): Span | undefined {
    const end = opening + lengthOfValue(this.text.slice(opening));
    const nextText = stop + this.text.slice(stop).search(/\S/);
    if (nextText < stop || nextText >= end) return undefined;
    const rest = this.originalSpan(nextText, end);
    const width = opening - this.text.lastIndexOf("\n", opening);
    const characters = this.text.split("");
    const pieces = characters.map((character, offset) => {
      const isInValue = offset > opening && offset < end;
      return character === "\n" && isInValue ? "\n".padEnd(width + 1) : character;
    });
    const offsets = pieces.flatMap((piece, offset) => Array<number>(piece.length).fill(this.originalOffset(offset)));
    this.#offsets = [...offsets, this.originalOffset(characters.length)];
    this.text = pieces.join("");
    return rest;
  }
}

/** Of the quoted or bracketed value that starts a text, or 0 if it is never closed. At the top, any indentation will do. */
function lengthOfValue(text: string): number {
  let length = 0;
  let depth = 0;
  for (const token of new Lexer().lex(text)) {
    const type = CST.tokenType(token);
    if (type === "flow-error-end") return 0;
    if (type === "doc-mode" || type === "scalar") continue; // These mark what follows, and are not in the text.
    length += token.length;
    if (type === "flow-seq-start" || type === "flow-map-start") depth++;
    if (type === "flow-seq-end" || type === "flow-map-end") depth--;
    if (depth === 0) return length < text.length ? length : 0;
  }
  return 0;
}

function unindentedLine(source: Source, offset: number, rules: FileRules): Finding {
  const problem = "this line continues a value but is not indented enough, so strict YAML parsers reject the file";
  const help = "indent each further line of the value more than its key";
  return finding(rules.unindentedYaml, { span: source.restOfLine(offset), problem, help });
}

function unspacedComment(source: Source, offset: number, rules: FileRules): Finding {
  const problem = "this comment has no space before its #, so strict YAML parsers reject the file";
  const help = "put a space before the #, or make it part of a quoted value if it is text";
  return finding(rules.unportableYaml, { span: source.restOfLine(offset), problem, help });
}
