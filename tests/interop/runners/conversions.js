// Prints what the npm package makes of each key conversion case, in order: null where two keys collide.

import { readFileSync } from "node:fs";
// The cases belong to no format, so they cannot go through `parse`.
import { Document } from "./node_modules/advisorlint-schemas/lib/document.js";

function converted(data, freeForm) {
  const document = new Document(data, { info: { convertKeys: true, freeForm } });
  return document.collisions.length > 0 ? null : document.data;
}

const groups = JSON.parse(readFileSync(process.argv[2], "utf8"));
console.log(JSON.stringify(groups.flatMap((group) => group.tests.map((test) => converted(test.data, group.freeForm)))));
