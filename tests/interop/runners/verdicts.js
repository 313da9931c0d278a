// Prints, for each file of the conformance suite that is named, ajv's verdict on each of its cases, in order.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { Ajv } from "ajv";

const ajv = new Ajv({ strict: true });
const read = (url) => JSON.parse(readFileSync(url, "utf8"));

function verdicts(suite) {
  return read(suite).flatMap((group) => {
    const url = new URL(group.schema.$ref, suite);
    if (!ajv.getSchema(url.href)) ajv.addSchema(read(url), url.href);
    return group.tests.map((test) => ajv.validate(url.href, test.data));
  });
}

console.log(JSON.stringify(process.argv.slice(2).map((path) => verdicts(pathToFileURL(path)))));
