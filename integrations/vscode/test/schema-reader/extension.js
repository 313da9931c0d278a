const fs = require("node:fs");
const vscode = require("vscode");

const SERVER_START_MILLISECONDS = 500; // A TOML extension starts its own server first.

exports.activate = () => {
  setTimeout(() => {
    const associations = vscode.extensions.all.flatMap((other) => other.packageJSON.contributes?.tomlValidation ?? []);
    fs.writeFileSync(process.env.SCHEMA_ASSOCIATIONS, JSON.stringify(associations));
  }, SERVER_START_MILLISECONDS);
};
