// Prints ajv's verdict on each case of a file of the conformance suite, in order.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { Ajv } from "ajv";

const read = (url) => JSON.parse(readFileSync(url, "utf8"));
const suite = pathToFileURL(process.argv[2]);
const verdicts = read(suite).flatMap((group) => {
  const accepts = new Ajv({ strict: true }).compile(read(new URL(group.schema.$ref, suite)));
  return group.tests.map((test) => accepts(test.data));
});
console.log(JSON.stringify(verdicts));
