import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { Catalog } from '../src/index.js';
import { messageOf } from '../src/shared/fault.js';
import { complain } from './terminal.js';

const REASONS: Record<string, string | undefined> = {
  ENOENT: 'there is no such file.',
  EISDIR: 'it is a folder. Name the files in it.',
  EACCES: 'permission is denied.',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'it is not UTF-8 text. Save it as UTF-8.',
};

export const nameOf = (file: string): string => (file === '-' ? '<stdin>' : file);

/** The text of a file, or of standard input for `-`. */
export async function readText(file: string): Promise<string> {
  try {
    const bytes = await (file === '-' ? buffer(process.stdin) : readFile(file));
    // As a stream, since a recording may be cut in the middle of a character.
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes, { stream: true });
  } catch (error) {
    const reason = REASONS[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
    throw new Error(`Cannot read ${nameOf(file)}: ${reason}`, { cause: error });
  }
}

export async function readCatalogs(files: readonly string[]): Promise<Catalog[]> {
  const catalogs: Catalog[] = [];
  for (const file of files) {
    const json = await readText(file);
    try {
      catalogs.push(
        Catalog.fromJson(json, {}, { onWarning: ({ message }) => complain(`${nameOf(file)}: ${message}`) }),
      );
    } catch (error) {
      throw new Error(`${nameOf(file)} is no catalog: ${messageOf(error)}`, { cause: error });
    }
  }
  return catalogs;
}
