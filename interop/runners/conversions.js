// Prints what the TypeScript example makes of each key conversion case, in order: null where it refuses.

import { readFileSync } from "node:fs";
import { toCamel } from "../../examples/typescript/build/keys.js";

function converted(data, freeForm) {
  try {
    return toCamel(data, freeForm);
  } catch {
    return null;
  }
}

const groups = JSON.parse(readFileSync(process.argv[2], "utf8"));
console.log(JSON.stringify(groups.flatMap((group) => group.tests.map((test) => converted(test.data, group.freeForm)))));
