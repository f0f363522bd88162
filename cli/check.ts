import { type Diagnostic, type StoreOptions, validate } from '../src/index.js';
import { messageOf } from '../src/shared/fault.js';
import { nameOf, readText } from './files.js';
import { complain, EXIT, paint, printable } from './terminal.js';

export interface CheckOptions extends StoreOptions {
  readonly json?: boolean;
  readonly maxWarnings: number;
}

type Problem = Diagnostic & { file: string; line: number; column: number };

function problemsIn(file: string, text: string, options: StoreOptions): Problem[] {
  return validate(text, { ...options, explain: true })
    .map(({ line = 1, column = 1, severity, ...rest }) => ({
      file: nameOf(file),
      line,
      column,
      // Prose may be an agent's whole answer, but it is not what anyone wants checked.
      severity: rest.code === 'NO_A2UI' ? 'error' : severity,
      ...rest,
    }))
    .sort((a, b) => a.line - b.line || a.column - b.column);
}

function lineFor({ file, line, column, severity, code, message }: Problem): string {
  const place = paint('bold', `${printable(file)}:${line}:${column}:`);
  return `${place} ${paint(severity, `${severity}:`)} ${printable(message)} ${paint('dim', `[${code}]`)}`;
}

const count = (number: number, noun: string) => `${number} ${noun}${number === 1 ? '' : 's'}`;

/** Prints the faults of each file, and returns the exit status. A file that cannot be read costs no other. */
export async function check(
  files: readonly string[],
  { json, maxWarnings, ...options }: CheckOptions,
): Promise<number> {
  const names = new Set(files);
  const results: Problem[][] = [];
  for (const file of names) {
    const text = await readText(file).catch((error: unknown) => complain(messageOf(error)));
    if (text === undefined) continue;
    const problems = problemsIn(file, text, options);
    results.push(problems);
    if (!json && problems.length) console.log(problems.map(lineFor).join('\n'));
  }

  const problems = results.flat();
  const errors = problems.filter(({ severity }) => severity === 'error').length;
  const warnings = problems.length - errors;
  if (json) console.log(JSON.stringify(problems, null, 2));
  else if (problems.length || (process.stderr.isTTY && results.length)) {
    console.error(`${count(errors, 'error')} and ${count(warnings, 'warning')} in ${count(results.length, 'file')}.`);
  }
  if (results.length < names.size) return EXIT.trouble;
  return errors || warnings > maxWarnings ? EXIT.faults : EXIT.success;
}
