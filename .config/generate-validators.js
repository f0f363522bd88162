/** Compiles the protocol shapes with Ajv at build time, so that pages need neither Ajv nor `eval`. */
import { writeFileSync } from 'node:fs';
import Ajv from 'ajv';
import standalone from 'ajv/dist/standalone/index.js';
import { dialects } from './schemas.js';

for (const [dialect, shapes] of Object.entries(dialects)) {
  const ajv = new Ajv({ allErrors: true, messages: false, allowUnionTypes: true, code: { source: true, esm: true } });
  const names = Object.keys(shapes);
  for (const name of names) ajv.addSchema(shapes[name], name);
  const code = standalone(ajv, Object.fromEntries(names.map((name) => [name, name])));
  const file = new URL(`../src/protocol/${dialect}/schemas.generated.ts`, import.meta.url);
  writeFileSync(file, `// @ts-nocheck\n${code}`);
}
