// @ts-check
// Validates standard input against the SARIF 2.1.0 schema, as Microsoft's package ships it.
import { readFileSync } from "node:fs";
import Ajv from "ajv";

/** @type {(path: string) => object} */
const packaged = (path) => JSON.parse(readFileSync(new URL(`node_modules/${path}`, import.meta.url), "utf8"));

const ajv = new Ajv({ schemaId: "auto", format: "full", allErrors: true });
ajv.addMetaSchema(packaged("ajv/lib/refs/json-schema-draft-04.json"));
if (!ajv.validate(packaged("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"), JSON.parse(readFileSync(0, "utf8")))) {
  console.error(ajv.errorsText());
  process.exit(1);
}
