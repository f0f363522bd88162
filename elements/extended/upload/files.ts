import type { ExtendedProps } from '../../../src/catalog/extended/components.js';
import type { Uploader } from '../../base/element.js';
import { numberFormat } from '../common/formats.js';

export type FileReference = ExtendedProps<'FileUpload'>['value'][number];

/** In bytes: the largest file where the agent names no limit, and the largest that goes inline. */
export const DEFAULT_MAX_SIZE = 100_000_000;
export const INLINE_MAX_SIZE = 1_000_000;

const UNKNOWN_TYPE = 'application/octet-stream';

/** The entries of an `accept`. An extension may come without its dot. */
export const typesOf = (accept = ''): string[] =>
  accept
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean)
    .map((type) => (/^\.|\//.test(type) ? type : type === '*' ? '*/*' : `.${type.replace(/^\*\./, '')}`));

/** Windows calls a CSV file by the program that opens it, and a browser has no type at all for many a text file. */
const EXTENSIONS: Record<string, string | undefined> = {
  'text/csv': '.csv',
  'text/markdown': '.md',
  'application/zip': '.zip',
};

export function isAccepted({ name, type }: File, types: readonly string[]): boolean {
  const matches = (wanted: string) => {
    if (wanted.endsWith('/*')) return wanted === '*/*' || type.startsWith(wanted.slice(0, -1));
    return type === wanted || name.toLowerCase().endsWith(EXTENSIONS[wanted] ?? wanted);
  };
  return !types.length || types.some(matches);
}

/** The types as people know them: `PDF`, `PNG`, `image`. */
export function showTypes(types: readonly string[], locale: string | undefined): string {
  const names = types.map((type) => {
    const [kind, format = ''] = type.split('/');
    return format === '*'
      ? kind!
      : ((format || kind!)
          .split(/[.+]/)
          .findLast((part) => part && part !== 'xml')
          ?.toUpperCase() ?? type);
  });
  return new Intl.ListFormat(locale, { type: 'disjunction' }).format(new Set(names));
}

export function showSize(bytes: number, locale: string | undefined): string {
  // A limit of 5 × 1,024 × 1,024 bytes is meant as 5 MB.
  const step = bytes % 1024 || !(bytes % 1000) ? 1000 : 1024;
  const power = Math.min(3, Math.floor(Math.log2(Math.max(1, bytes)) / Math.log2(step) + 1e-9));
  const unit = ['byte', 'kilobyte', 'megabyte', 'gigabyte'][power];
  const format = numberFormat(locale, {
    style: 'unit',
    unit,
    unitDisplay: power ? 'short' : 'long',
    maximumFractionDigits: 1,
  });
  return format.format(bytes / step ** power).replace(' ', '\xa0');
}

const readDataUrl = (file: File) =>
  new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });

/** `crypto.randomUUID` is missing on a page that is served without TLS. */
function randomUuid(): string {
  const url = URL.createObjectURL(new Blob());
  URL.revokeObjectURL(url);
  return url.slice(url.lastIndexOf('/') + 1);
}

/** Hands a file to the page's `upload`, or else puts its content into the reference. */
export async function store(
  file: File,
  upload: Uploader | undefined,
  options: Parameters<Uploader>[1],
): Promise<FileReference> {
  const about = { fileName: file.name, fileSize: file.size, mimeType: file.type || UNKNOWN_TYPE };
  if (!upload) return { fileId: `inline://${randomUuid()}`, ...about, inlineData: await readDataUrl(file) };
  const result = await upload(file, options);
  const fileId: unknown = typeof result === 'string' ? result : result?.fileId;
  if (typeof fileId !== 'string' || !fileId) throw new TypeError('"upload" must resolve with the file\'s id.');
  return { fileId, ...about } as FileReference;
}

/** `snapshot()` and `save()` leave a file's content out, so what they bring back is only its name. */
export const isLost = ({ inlineData }: FileReference): boolean => inlineData === '';
