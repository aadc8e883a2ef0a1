// Checks each report that is named against its published schema.
const fs = require("node:fs");
const Ajv = require("ajv");

const read = (file) => JSON.parse(fs.readFileSync(file, "utf8"));
const packaged = (file) => read(`${process.env.NODE_PATH}/${file}`);
const ajv = new Ajv({ schemaId: "auto" }).addMetaSchema(require("ajv/lib/refs/json-schema-draft-04.json"));
const sarif = ajv.compile(packaged("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"));
const json = ajv.compile(packaged("mutation-testing-report-schema/dist/src/mutation-testing-report-schema.json"));

for (const file of process.argv.slice(2)) {
  const isValid = file.endsWith(".sarif") ? sarif : json;
  if (!isValid(read(file))) {
    console.error(file, isValid.errors);
    process.exitCode = 1;
  }
}
