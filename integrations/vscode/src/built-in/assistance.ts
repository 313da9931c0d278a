// Completion and hover from the editor schemas.

import * as fs from "node:fs";
import * as vscode from "vscode";
import { createConverter } from "vscode-languageclient/lib/common/protocolConverter";
import type { AdvisorFile } from "#schemas/files/detect.js";
import { findFences } from "#schemas/files/readers/frontmatter.js";
import { formats } from "#schemas/generated/catalogue.js";
import { readAdvisor } from "../advisors";
import { suggestInFrontmatter } from "../suggest-in-frontmatter";
import type { Assistant } from "./assistant";
import { tomlAssistant } from "./toml";

// Language ids do not tell: SKILL.md is "skill", and TOML is plain text unless another extension knows it.
const SELECTOR = { scheme: "file", pattern: "**/*.{md,MD,yaml,toml,json}" };

export function offerAssistance(context: vscode.ExtensionContext): vscode.Disposable {
  const converter = createConverter(undefined, false, false);
  const assistants = new Map<string, Promise<Assistant | undefined>>();

  async function prepare(document: vscode.TextDocument, position: vscode.Position) {
    const file = readAdvisor(document);
    const text = file && dataText(file, position);
    if (!file || text === undefined) {
      return undefined;
    }
    if (!assistants.has(file.format)) {
      assistants.set(file.format, createAssistant(file.format, context));
    }
    const assistant = await assistants.get(file.format);
    return assistant && { assistant, text };
  }

  async function complete(document: vscode.TextDocument, position: vscode.Position) {
    const request = await prepare(document, position);
    return request?.assistant.complete(request.text, position);
  }

  const provideCompletionItems = async (document: vscode.TextDocument, position: vscode.Position) =>
    converter.asCompletionResult(await complete(document, position));
  const provideHover = async (document: vscode.TextDocument, position: vscode.Position) => {
    const request = await prepare(document, position);
    return converter.asHover(await request?.assistant.hover(request.text, position));
  };
  return vscode.Disposable.from(
    vscode.languages.registerCompletionItemProvider(SELECTOR, { provideCompletionItems }, '"', "["),
    vscode.languages.registerHoverProvider(SELECTOR, { provideHover }),
    suggestInFrontmatter(async (document, position) => (await complete(document, position))?.items ?? []),
  );
}

/** The text without a Markdown body and its fences, and with each line in its place. Undefined outside the data. */
function dataText({ format, source }: AdvisorFile, position: vscode.Position): string | undefined {
  if (formats[format].syntax !== "frontmatter") {
    return source.text;
  }
  const inside = findFences(source)?.inside;
  const isInside = inside && position.line > 0 && position.line < source.lineNumber(inside.end) - 1;
  return isInside ? `\n${source.slice(inside)}` : undefined;
}

async function createAssistant(format: AdvisorFile["format"], context: vscode.ExtensionContext) {
  const schemaText = fs.readFileSync(context.asAbsolutePath(`schemas/${format}.schema.json`), "utf8");
  const { jsonAssistant, yamlAssistant } = await import("./language-services"); // They are slow to load.
  const byName = {
    frontmatter: yamlAssistant,
    yaml: yamlAssistant,
    json: jsonAssistant,
    toml: tomlAssistant,
    lines: undefined,
  };
  return byName[formats[format].syntax]?.(schemaText);
}
