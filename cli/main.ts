#!/usr/bin/env node
/** `npx a2ui-host`: reads the arguments, and runs a command. */
import { createRequire } from 'node:module';
import { parseArgs } from 'node:util';
import { basicCatalog, type CatalogVersion, extendedCatalog, systemPrompt } from '../src/index.js';
import { messageOf, quote } from '../src/shared/fault.js';
import { check } from './check.js';
import { readCatalogs } from './files.js';
import { complain, EXIT } from './terminal.js';

const HELP = `Usage: a2ui-host check [options] FILE...
       a2ui-host prompt [options]

check    Finds the faults in A2UI messages: JSON, JSONL, a model's output, or a
         recorded event stream. Each FILE is checked by itself, and - is
         standard input.

  --strict            Refuse what is otherwise repaired
  --lenient           Also repair a wrong version and an unknown catalog id
  --max-warnings N    Fail if there are more than N warnings
  --json              Print the faults as one JSON array

prompt   Prints the system prompt that teaches a model to write A2UI.

  --protocol VERSION  v0.9 (the default), v0.9.1, v1.0 or 1.0

Both commands:

  --extended          Use the extended catalog
  --catalog FILE      Use a catalog from its JSON; may be given several times
  -h, --help          Print this help
  -v, --version       Print the version of a2ui-host

Exit status: 0 on success; 1 if a file has an error or no A2UI; 2 if the command
is wrong or a file cannot be read.`;

const COMMON = {
  extended: { type: 'boolean' },
  catalog: { type: 'string', multiple: true },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
} as const;

const OWN = {
  check: {
    strict: { type: 'boolean' },
    lenient: { type: 'boolean' },
    'max-warnings': { type: 'string' },
    json: { type: 'boolean' },
  },
  prompt: { protocol: { type: 'string' } },
} as const;

class UsageError extends Error {}

function readArguments(args: string[]) {
  try {
    return parseArgs({ args, options: { ...COMMON, ...OWN.check, ...OWN.prompt }, allowPositionals: true });
  } catch (error) {
    // What follows the first sentence is about parseArgs, not about this command.
    throw new UsageError(messageOf(error).replace(/(?:\.\s[^]*)?$/, '.'));
  }
}

function print(text: string): number {
  console.log(text);
  return EXIT.success;
}

async function main(args: string[]): Promise<number> {
  const { values, positionals } = readArguments(args);
  const [command, ...files] = positionals;
  if (values.help || command === 'help') return print(HELP);
  if (command === 'prompt' && files.length) {
    throw new UsageError(
      `prompt takes no ${quote(files[0])}. Give a catalog with --catalog, and a version with --protocol.`,
    );
  }
  if (values.version) return print(createRequire(import.meta.url)('a2ui-host/package.json').version);
  if (command !== 'check' && command !== 'prompt') {
    throw new UsageError(
      `${command ? `${quote(command)} is no command` : 'No command is given'}. Use check or prompt.`,
    );
  }
  const foreign = Object.keys(values).find((name) => !(name in COMMON || name in OWN[command]));
  if (foreign) throw new UsageError(`${command} has no option --${foreign}.`);

  const own = await readCatalogs(values.catalog ?? []);
  const builtIn = values.extended ? extendedCatalog : basicCatalog;
  if (command === 'prompt') {
    const catalogs = own.length && !values.extended ? own : [builtIn, ...own];
    return print(systemPrompt(catalogs, { version: values.protocol as CatalogVersion | undefined }));
  }

  const { strict, lenient, json, 'max-warnings': most } = values;
  if (!files.length) throw new UsageError('check needs a file, or - for standard input.');
  if (strict && lenient) throw new UsageError('Choose one of --strict and --lenient.');
  if (most !== undefined && !/^\d+$/.test(most)) throw new UsageError('--max-warnings takes a whole number.');
  const validation = strict ? 'strict' : lenient ? 'lenient' : 'standard';
  return check(files, { validation, catalogs: [builtIn, ...own], json, maxWarnings: Number(most ?? Infinity) });
}

// A reader such as `head` may leave early. The exit status still tells what was found.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  process.exitCode = await main(process.argv.slice(2));
} catch (error) {
  complain(messageOf(error));
  if (error instanceof UsageError) console.error('Run "a2ui-host --help" for the usage.');
  process.exitCode = EXIT.trouble;
}
