// Runs a bundle that sets `globalThis.parse` where there is only JavaScript itself, with code generation forbidden.
// Reads a list of {format, data}, and prints whether each is valid.

import { readFileSync } from "node:fs";
import { createContext, runInContext } from "node:vm";

const page = createContext({}, { codeGeneration: { strings: false, wasm: false } });
runInContext(readFileSync(process.argv[2], "utf8"), page);
const requests = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(requests.map(({ format, data }) => page.parse(format, data).ok)));
