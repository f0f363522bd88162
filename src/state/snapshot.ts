import { isContainer, type JsonObject, put, sizeOf, toPlain } from '../json.js';
import { isAddressable } from '../pointer.js';
import type { Dialect, Write } from '../protocol/dialect.js';
import type { Surface } from './surface.js';

/**
 * Splits a value into writes that each fit `room`, so that a model built by many messages opens again. It also
 * deletes each array hole anew, since JSON would make it `null`.
 */
function split(value: unknown, keys: string[], room: number, writes: Write[]): void {
  if (!isContainer(value) || sizeOf(value) <= room) {
    writes.push({ keys, value });
    return findHoles(value, keys, writes);
  }
  const part = (Array.isArray(value) ? [] : {}) as JsonObject;
  const rest: Write[] = [];
  let size = 0;
  for (const key of Object.keys(value)) {
    size += key.length + sizeOf(value[key]);
    // From 1.0 on, a write of `null` would delete.
    if (size > room && isAddressable(key) && value[key] != null) split(value[key], [...keys, key], room, rest);
    else put(part, key, value[key]);
  }
  writes.push({ keys, value: part });
  for (const write of rest) writes.push(write);
  findHoles(Array.isArray(value) ? value : part, keys, writes);
}

function findHoles(value: unknown, keys: string[], writes: Write[]): void {
  for (const [key, item] of isContainer(value) ? Object.entries(value) : []) {
    if (item === undefined && Array.isArray(value)) writes.push({ keys: [...keys, key], value: undefined });
    else if (isContainer(item) && isAddressable(key)) findHoles(item, [...keys, key], writes);
  }
}

/** Messages that rebuild a surface, each in the dialect that it was sent in. */
export function snapshotOf(surface: Surface): JsonObject[] {
  const { id, dialect, settings, entries, model } = surface;
  // Escapes can make JSON several times longer than we count it.
  const room = surface.context.settings.limits.messageSize / 8;
  const groups: { dialect: Dialect; size: number; raws: unknown[] }[] = [];
  for (const { raw, dialect, size } of entries.values()) {
    let group = groups.at(-1);
    if (group?.dialect !== dialect || group.size + size > room) groups.push((group = { dialect, size: 0, raws: [] }));
    group.size += size;
    group.raws.push(raw);
  }
  const writes: Write[] = [];
  split(model.withoutSecrets(), [], room, writes);
  // Data comes last, because a v0.8 component may write a literal into the model.
  const content = [
    ...groups.map(({ dialect, raws }) => dialect.write.components(id, raws)),
    ...writes.map((write) => dialect.write.data(id, write)),
  ];
  const theme = Object.keys(settings.theme ?? {}).length ? settings.theme : undefined;
  return dialect.write.surface(id, { ...settings, theme }, content).map(toPlain);
}
