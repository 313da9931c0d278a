// An error that ajv finds behind a `$ref` does not say which branch of an `anyOf` led there. So a union that has a
// `$ref`, and whose branches differ in type, becomes a condition on the type. It accepts the same data.

/** Returns a copy of a self-contained schema for ajv to compile. */
export function withUnionsAsConditions(root) {
  const typeOf = (branch) => (branch.$ref ? root.definitions[branch.$ref.split("/").pop()] : branch).type;

  function rewrite(_key, node) {
    if (!Array.isArray(node?.anyOf) || node.type || !JSON.stringify(node.anyOf).includes('"$ref"')) return node;
    const { anyOf, allOf = [], ...others } = node;
    const types = anyOf.map(typeOf);
    if (types.includes(undefined) || new Set(types).size < types.length) {
      throw new Error(`the branches of a union with a $ref must differ in type: ${JSON.stringify(node)}`);
    }
    const conditions = anyOf.map((branch, index) => ({ if: { type: types[index] }, then: branch }));
    return { ...others, type: types, allOf: [...allOf, ...conditions] };
  }

  return JSON.parse(JSON.stringify(root, rewrite));
}
