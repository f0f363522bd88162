/** Compiles the protocol shapes with Ajv at build time, so that pages need neither Ajv nor `eval`. */
import { writeFileSync } from 'node:fs';
import Ajv from 'ajv';
import standalone from 'ajv/dist/standalone/index.js';
import { dialects } from './definitions.js';

for (const [dialect, shapes] of Object.entries(dialects)) {
  const ajv = new Ajv({ allErrors: true, messages: false, allowUnionTypes: true, code: { source: true, esm: true } });
  const names = Object.keys(shapes);
  for (const name of names) ajv.addSchema(shapes[name], name);
  const code = standalone(ajv, Object.fromEntries(names.map((name) => [name, name])))
    .replace(/export const (\w+) =/g, 'export const $1: Validator =')
    // Nothing reads where in the schema an error arose, and those strings are much of the output.
    .replace(/schemaPath:"[^"]*",/g, '')
    // No validator calls another, so each starts at the root, and it need not count or create its list late.
    .replace(
      /, \{instancePath="".*?\}=\{\}\)\{let vErrors = null;let errors = 0;/g,
      '){const vErrors = [], instancePath = "";',
    )
    .replace(/if\(vErrors === null\)\{vErrors = \[\w+\];\}else \{(vErrors\.push\(\w+\);)\}errors\+\+;/g, '$1')
    .replace(/\berrors\b(?<!\.errors)/g, 'vErrors.length');
  const header = "// @ts-nocheck\nimport type { Validator } from '../shape.js';\n";
  writeFileSync(new URL(`${dialect}.generated.ts`, import.meta.url), header + code);
}
