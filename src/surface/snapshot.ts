import { Compiler } from '../catalog/compiler.js';
import type { Dialect, Write } from '../protocol/common/dialect.js';
import { clone, equal, isContainer, type JsonObject, put, toPlain } from '../shared/json.js';
import { isAddressable } from '../shared/pointer.js';
import type { Entry, Surface } from './surface.js';

/** Says how many characters a write of this value takes, and how many one message may have. */
interface Room {
  readonly size: number;
  lengthOf(value: unknown): number;
}

/** The share of each message that is left free for its path, and for entries that cannot be written apart. */
const MARGIN = 0.1;

/** Splits a value into writes that each fit one message, so that a model built by many messages opens again. */
function split(value: unknown, keys: string[], room: Room, writes: Write[]): void {
  if (!isContainer(value) || room.lengthOf(value) <= room.size) {
    writes.push({ keys, value });
    deleteHoles(value, keys, writes);
    return;
  }
  const start = (Array.isArray(value) ? [] : {}) as JsonObject;
  const rest: Write[] = [];
  // Entries that are `null` stay in the start, where they may make an array as long as the whole.
  let size = Array.isArray(value) ? (value.findLastIndex((item) => item == null) + 1) * 'null,'.length : 0;
  for (const key of Object.keys(value)) {
    if (size <= room.size) size += room.lengthOf({ [key]: value[key] });
    // From 1.0 on, a write of `null` would delete.
    if (size > room.size && isAddressable(key) && value[key] != null) split(value[key], [...keys, key], room, rest);
    else put(start, key, value[key]);
  }
  writes.push({ keys, value: start });
  for (const write of rest) writes.push(write);
  deleteHoles(Array.isArray(value) ? value : start, keys, writes);
}

/** JSON turns a hole in an array into `null`, so each is deleted anew. */
function deleteHoles(value: unknown, keys: string[], writes: Write[]): void {
  for (const [key, item] of isContainer(value) ? Object.entries(value) : []) {
    if (item === undefined && Array.isArray(value)) writes.push({ keys: [...keys, key], value: undefined });
    else if (isContainer(item) && isAddressable(key)) deleteHoles(item, [...keys, key], writes);
  }
}

function dataOf({ id, dialect, model, state }: Surface): JsonObject[] {
  const messageLength = (value: unknown) => JSON.stringify(dialect.write.data(id, { keys: [], value })).length;
  const envelope = messageLength({});
  const size = state.settings.limits.messageSize * (1 - MARGIN) - envelope;
  const writes: Write[] = [];
  split(
    state.typed.withoutSecrets(model.withoutSecrets()),
    [],
    { size, lengthOf: (value) => messageLength(value) - envelope + 2 },
    writes,
  );
  return writes.map((write) => dialect.write.data(id, write));
}

/** The keys whose values name something, where a secret can only be by chance. */
const NAMES = /^@?(?:id|component|componentId|catalogId|path|dataBinding|responsePath|call|key|surfaceId)$/;

/** A component without the sent secrets that the agent has put into its texts. Its structure stays as it is. */
function withoutEchoes(entry: Entry, surface: Surface): unknown {
  const { typed, settings } = surface.state;
  if (equal(typed.withoutSecrets(entry.raw), entry.raw)) return entry.raw;
  const raw = clone(entry.raw);
  const structure = () => {
    const compiler = new Compiler(settings, entry.dialect.syntax);
    compiler.catalog = entry.catalog;
    try {
      const { links, actions } = entry.dialect.component(clone(raw), compiler);
      return [links, compiler.notes.length, [...(actions?.values() ?? [])].map(({ event }) => event?.name)];
    } catch {
      return undefined;
    }
  };
  const intact = structure();
  const visit = (holder: JsonObject) => {
    for (const [key, value] of Object.entries(holder)) {
      if (isContainer(value)) visit(value);
      if (typeof value !== 'string' || NAMES.test(key) || typed.withoutSecrets(value) === value) continue;
      // The expressions of a format string are structure too.
      const pieces = value.split(/(\$\{[^}'"]*\})/);
      put(holder, key, pieces.map((piece, i) => (i % 2 ? piece : typed.withoutSecrets(piece))).join(''));
      if (!equal(structure(), intact)) put(holder, key, value);
    }
  };
  visit(raw as JsonObject);
  return raw;
}

function componentsOf(surface: Surface): JsonObject[] {
  const { id, entries, state } = surface;
  // An entry's size leaves out escapes, which can make JSON several times longer.
  const room = state.settings.limits.messageSize / 8;
  const groups: { dialect: Dialect; size: number; raws: unknown[] }[] = [];
  for (const entry of entries.values()) {
    const { dialect, size } = entry;
    let group = groups.at(-1);
    if (group?.dialect !== dialect || group.size + size > room) {
      group = { dialect, size: 0, raws: [] };
      groups.push(group);
    }
    group.size += size;
    group.raws.push(withoutEchoes(entry, surface));
  }
  return groups.map(({ dialect, raws }) => dialect.write.components(id, raws));
}

/** Messages that rebuild a surface, each in the dialect that it was sent in. */
export function snapshotOf(surface: Surface): JsonObject[] {
  const { id, dialect, settings } = surface;
  // Data comes last, because defining a component may write a literal into the model.
  const content = [...componentsOf(surface), ...dataOf(surface)];
  const theme = Object.keys(settings.theme ?? {}).length
    ? surface.state.typed.withoutSecrets(settings.theme)
    : undefined;
  return dialect.write.surface(id, { ...settings, theme }, content).map(toPlain);
}
