// All that is used of other packages. The build copies it into this module, so the package has no dependencies.

export { type Node as JsonNode, type ParseError as JsonError, parseTree, printParseErrorCode } from "jsonc-parser";
export { type AST as Toml, ParseError as TomlError, parseTOML } from "toml-eslint-parser";
export type {
  Alias,
  Document as YamlDocument,
  ParsedNode as YamlNode,
  Scalar,
  YAMLError,
  YAMLMap,
  YAMLSeq,
} from "yaml";
export { CST, isAlias, isCollection, isMap as isYamlMap, isScalar, Lexer, parseAllDocuments, visit } from "yaml";
