// Completion and hover from the language services of Red Hat's YAML extension and of VS Code's own JSON.

import { getLanguageService as jsonService, TextDocument } from "vscode-json-languageservice";
import { getLanguageService as yamlService } from "yaml-language-server/lib/esm/languageservice/yamlLanguageService.js";
import type { Assistant } from "./assistant";

const SCHEMA_URI = "advisorlint://schema/format.json";
const CAPABILITIES = {
  textDocument: { completion: { completionItem: { documentationFormat: ["markdown" as const] } } },
};

let lastVersion = 0;

/** The YAML service keeps what it parsed for each URI and version. */
function asDocument(text: string, language: string): TextDocument {
  return TextDocument.create(`file:///advisor.${language}`, language, ++lastVersion, text);
}

/** A file may name any schema. It gets the format's all the same, so nothing is fetched or read. */
function serviceOptions(schemaText: string) {
  return {
    schemaRequestService: async () => schemaText,
    workspaceContext: { resolveRelativePath: () => SCHEMA_URI },
    clientCapabilities: CAPABILITIES,
  };
}

export function yamlAssistant(schemaText: string): Assistant {
  const service = yamlService(serviceOptions(schemaText));
  const schemas = [{ uri: SCHEMA_URI, fileMatch: ["*.yaml"] }];
  service.configure({ schemas, completion: true, hover: true, hoverSchemaSource: false, customTags: [] });
  return {
    complete: async (text, position) => service.doComplete(asDocument(text, "yaml"), position, false),
    hover: async (text, position) => service.doHover(asDocument(text, "yaml"), position),
  };
}

export function jsonAssistant(schemaText: string): Assistant {
  const service = jsonService(serviceOptions(schemaText));
  service.configure({ schemas: [{ uri: SCHEMA_URI, fileMatch: ["*.json"] }] });
  return {
    async complete(text, position) {
      const document = asDocument(text, "json");
      return service.doComplete(document, position, service.parseJSONDocument(document));
    },
    async hover(text, position) {
      const document = asDocument(text, "json");
      return service.doHover(document, position, service.parseJSONDocument(document));
    },
  };
}
