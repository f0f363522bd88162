import type { Compiler } from '../../catalog/compiler.js';
import { adopt, isObject, type JsonObject, own } from '../../shared/json.js';
import { parsePath, type Path } from '../../shared/pointer.js';
import type { Operation } from '../common/dialect.js';
import { checked } from '../common/shape.js';
import * as schemas from './schemas.generated.js';

interface Entry {
  key: string;
  valueString?: string;
  valueNumber?: number;
  valueBoolean?: boolean;
  valueMap?: unknown[];
}

/** Also reads `a.b[0]`, as v0.8 agents write it. */
export const path = (text: string): Path => ({
  ...parsePath(text.includes('/') || text === '.' ? text : text.replace(/\.|\[(\d+)\]/g, '/$1')),
  itemFirst: true,
});

const looksLikeJson = (text: string) => /^\s*[[{]/.test(text);

/** v0.8 has no way to send an array but as JSON in a string. There too, the key `.` stands for the value itself. */
function decode(text: string, compiler: Compiler): unknown {
  let value: unknown = text;
  try {
    if (looksLikeJson(text)) value = JSON.parse(text);
  } catch {
    return text;
  }
  const wrapped = own(value, '.');
  return typeof wrapped === 'string' && Object.keys(value!).length === 1
    ? wrapped
    : adopt(value, compiler.policy.limits);
}

/** Where models put an entry's value when v0.8 has no key for it, or they think of a later version. */
const OTHER_VALUE_KEY = /^(?:value(?:Array|List|Object)?|literal[A-Z]\w+)$/;

const isEntry = (raw: unknown): raw is JsonObject =>
  isObject(raw) && Object.keys(raw).some((key) => /^value[A-Z]/.test(key));

function readEntry(raw: unknown, compiler: Compiler, level: number): [string, unknown] {
  const other = isObject(raw) && Object.keys(raw).find((key) => OTHER_VALUE_KEY.test(key));
  const [entry, plain] = other ? withoutKey(raw, other) : [raw];
  const { key, valueString, valueNumber, valueBoolean, valueMap } = checked<Entry>(schemas.entry, entry, compiler);
  if (valueMap && level) compiler.pedantic('cannot be nested in v0.8.', 'valueMap');
  const value = valueMap
    ? compiler.at('valueMap', () => readEntries(valueMap, compiler, level + 1))
    : (valueNumber ?? valueBoolean ?? (valueString === undefined ? null : decode(valueString, compiler)));
  if (!other) return [key, value];
  const fault = compiler.fault('is not in v0.8. Use valueString, valueNumber, valueBoolean or valueMap.', other);
  compiler.repair(fault, value === null ? 'It is read as the value.' : 'It is ignored.');
  // The items of a list may be entries that need no key.
  const readItem = (item: unknown, i: number) =>
    isEntry(item) ? compiler.at(i, () => readEntry({ key: '', ...item }, compiler, level + 1)[1]) : item;
  const isList = /^value[AL]/.test(other) && Array.isArray(plain);
  return [key, value ?? (isList ? compiler.at(other, () => plain.map(readItem)) : plain)];
}

/** A lone entry whose key names nothing is the value of the path itself, which is deleted if the entry has none. */
function readEntries(raws: unknown[], compiler: Compiler, level = 0): unknown {
  const entries = raws.map((raw, i) => compiler.at(i, () => readEntry(raw, compiler, level)));
  const [key, value] = entries[0] ?? [];
  if (entries.length === 1 && /^[./]?$/.test(key!)) return value ?? undefined;
  return Object.fromEntries(entries);
}

function withoutKey(raw: JsonObject, key: string): [JsonObject, unknown] {
  const { [key]: value, ...rest } = raw;
  return [rest, value];
}

export function readData(payload: unknown, compiler: Compiler): Operation {
  const contents = own(payload, 'contents');
  // Later versions send the data as it is, under `value`.
  const plainKey = isObject(contents) ? 'contents' : contents === undefined && 'value';
  const [rest, plain] = plainKey && isObject(payload) ? withoutKey(payload, plainKey) : [];
  if (plain !== undefined) {
    const fault = compiler.fault('must be a list such as [{"key": …, "valueString": …}] in v0.8.', 'contents');
    compiler.repair(fault, `"${plainKey}" is read as the data.`);
    payload = { ...rest, contents: [] };
  }
  const raw = checked<{ path?: string; contents: unknown[] }>(schemas.dataModelUpdate, payload, compiler);
  const { keys } = compiler.at('path', () => path(raw.path ?? '/'));
  const value = plain === undefined ? compiler.at('contents', () => readEntries(raw.contents, compiler)) : plain;
  return { implicit: true, write: { keys, value: value ?? undefined } };
}

/** The value of an entry that `readData` reads back as `value`. */
export const scalar = (value: unknown): JsonObject => {
  if (typeof value === 'number') return { valueNumber: value };
  if (typeof value === 'boolean') return { valueBoolean: value };
  if (typeof value === 'string' && looksLikeJson(value)) value = { '.': value };
  return value == null ? {} : { valueString: typeof value === 'string' ? value : JSON.stringify(value) };
};
