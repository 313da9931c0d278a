// Reads a list of {schema, values}, and prints for each whether Zod accepts each value. `schema` is a path.

import { readFileSync } from "node:fs";
import { z } from "zod";

const verdicts = JSON.parse(readFileSync(0, "utf8")).map(({ schema, values }) => {
  const model = z.fromJSONSchema(JSON.parse(readFileSync(schema, "utf8")));
  return values.map((value) => model.safeParse(value).success);
});
console.log(JSON.stringify(verdicts));
