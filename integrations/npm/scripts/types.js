// The TypeScript types of what `parse` returns.
//
// They differ from the types of the input, which a general tool would give: a key with a default is always there, and
// a map holds unknown keys only where `parse` keeps them.

const SCALAR_TYPES = { string: "string", number: "number", integer: "number", boolean: "boolean", null: "null" };

/** Returns a module with one named type for each subschema that has a title, each enum's values, and `Formats`. */
export function typesModule(formats) {
  const writer = new TypeWriter();
  const members = formats.map(
    (format) => `${docComment(format.schema.description)}${JSON.stringify(format.id)}: ${writer.typeOfFormat(format)};`,
  );
  const formatsType = `/** The data of each format, by its id. */\nexport interface Formats ${block(members)}`;
  const fileMembers = formats.map((format) => `${JSON.stringify(format.id)}: ${typeOfFile(format)};`);
  const filesType = `/** The data of a whole file of each format. */\nexport interface FileFormats ${block(fileMembers)}`;
  return `${[formatsType, filesType, ...writer.declarations()].join("\n\n")}\n`;
}

/** The names in that module which belong to one format. */
export function typesOf(format) {
  const writer = new TypeWriter();
  writer.typeOfFormat(format);
  const names = [...writer.named.keys()];
  const isEnum = (name) => writer.named.get(name).values !== undefined;
  return { enumNames: names.filter(isEnum), otherNames: names.filter((name) => !isEnum(name)) };
}

function typeOfFile({ id, info, fileRules }) {
  const record = `Formats[${JSON.stringify(id)}]`;
  if (info.syntax === "lines") return `${record}[]`;
  return fileRules.frontmatterList ? `${record} | ${record}[]` : record;
}

class TypeWriter {
  named = new Map();
  /** Those of the schema that is being written. */
  #definitions;

  typeOfFormat({ typedSchema: schema, info }) {
    this.#definitions = schema.definitions;
    return this.type(info.openTopLevel ? { additionalProperties: true, ...schema } : schema);
  }

  declarations() {
    return [...this.named].map(([name, { comment, body, values }]) => {
      const type = `${comment}export type ${name} = ${body};`;
      return values ? `${type}\n${comment}export const ${name} = ${JSON.stringify(values)} as const;` : type;
    });
  }

  type(schema) {
    if (schema.$ref) return this.type(this.#definitions[schema.$ref.split("/").pop()]);
    const body = this.#body(schema);
    if (!schema.title) return body;
    const name = pascalCase(schema.title);
    const earlier = this.named.get(name);
    if (earlier && earlier.body !== body) throw new Error(`two different schemas have the title "${schema.title}"`);
    if (!earlier) this.named.set(name, { comment: docComment(schema.description), body, values: schema.enum });
    return name;
  }

  #body(schema) {
    const choices = choicesOf(schema);
    const branches = schema.anyOf ?? schema.oneOf;
    if (choices) return literalUnion(choices);
    if (schema.type) return union([schema.type].flat().map((type) => this.#ofType(type, schema)));
    if (branches) return union(branches.map((branch) => this.type(branch)));
    return schema.allOf?.length === 1 ? this.type(schema.allOf[0]) : "unknown";
  }

  #ofType(type, schema) {
    if (type === "object") return this.#object(schema) + this.#variants(schema);
    if (type !== "array") return SCALAR_TYPES[type];
    const item = this.type(schema.items ?? {});
    return /^\w+$/.test(item) ? `${item}[]` : `(${item})[]`;
  }

  #object(schema) {
    const members = this.#members(schema);
    const isOpen = members.length === 0 || schema.additionalProperties || schema.patternProperties;
    const isRecord = members.length === 0 && typeof schema.additionalProperties === "object";
    const otherValues = isRecord ? this.type(schema.additionalProperties) : "unknown";
    return block(isOpen ? [...members, `[key: string]: ${otherValues};`] : members);
  }

  #members({ properties = {}, required = [] }) {
    return [...new Set([...Object.keys(properties), ...required])].map((key) => {
      const schema = properties[key] ?? {};
      const optional = required.includes(key) || "default" in schema ? "" : "?";
      return `${docComment(schema.description)}${propertyName(key)}${optional}: ${this.type(schema)};`;
    });
  }

  /** The forms that an object takes, besides the keys that it always has. */
  #variants({ anyOf }) {
    return anyOf ? ` & (${union(anyOf.map((variant) => this.type(variant)))})` : "";
  }
}

function choicesOf(schema) {
  return "const" in schema ? [schema.const] : schema.enum;
}

function literalUnion(values) {
  return union(values.map((value) => JSON.stringify(value)));
}

function union(types) {
  return [...new Set(types)].join(" | ");
}

function block(members) {
  return `{\n${members.join("\n").replace(/^/gm, "  ")}\n}`;
}

function propertyName(key) {
  return /^[A-Za-z_$][\w$]*$/.test(key) ? key : JSON.stringify(key);
}

function pascalCase(title) {
  const words = title.match(/[A-Za-z0-9]+/g);
  return words.map((word) => word[0].toUpperCase() + word.slice(1)).join("");
}

function docComment(description) {
  if (!description) return "";
  const lines = description.replaceAll("*/", "*\\/").split("\n");
  if (lines.length === 1) return `/** ${lines[0]} */\n`;
  return `/**\n${lines.map((line) => ` * ${line}`.trimEnd()).join("\n")}\n */\n`;
}
