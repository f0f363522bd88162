import { failure } from '../../shared/failure.js';
import { quote } from '../../shared/fault.js';
import { clone, equal, isContainer, type JsonObject, objectsIn, own, put, sizeOf } from '../../shared/json.js';
import { type Limits, overLimit } from '../../shared/limits.js';

/** Applies a JSON Patch (RFC 6902) to a copy of `target`. Throws if any operation fails. */
export function applyPatch(target: unknown, patch: unknown, limits: Limits): unknown {
  // With the document under a key, the root needs no case of its own.
  const holder: JsonObject = { '': clone(target) };

  function locate(pointer: unknown, mustExist: boolean): [parent: JsonObject, key: string] {
    const keys = typeof pointer === 'string' ? pointer.split('/') : [];
    const last = keys.pop();
    const decode = (key: string): string => key.replaceAll('~1', '/').replaceAll('~0', '~');
    const parent = keys.map(decode).reduce(own, holder);
    if (last !== undefined && isContainer(parent) && (keys[0] ?? last) === '') {
      const key = Array.isArray(parent) && last === '-' ? `${parent.length}` : decode(last);
      const fits = !Array.isArray(parent) || (/^(0|[1-9]\d*)$/.test(key) && Number(key) <= parent.length);
      if (mustExist ? own(parent, key) !== undefined : fits) return [parent, key];
    }
    throw failure(`The patch names ${quote(pointer)}, which does not exist.`);
  }

  const read = (pointer: unknown): unknown => own(...locate(pointer, true));

  function add(pointer: unknown, value: unknown): void {
    const [parent, key] = locate(pointer, false);
    if (Array.isArray(parent)) parent.splice(Number(key), 0, value);
    else put(parent, key, value);
  }

  function remove(pointer: unknown): unknown {
    const [parent, key] = locate(pointer, true);
    const value = parent[key];
    if (Array.isArray(parent)) parent.splice(Number(key), 1);
    else delete parent[key];
    return value;
  }

  // A few dozen copies of the document into itself would fill any memory, so growth is counted as it happens.
  let room = limits.messageSize - sizeOf(target);
  function counted(value: unknown): unknown {
    if ((room -= sizeOf(value)) < 0) throw overLimit(limits, 'messageSize', 'The patched content is too large');
    return clone(value);
  }

  for (const { op, path, from, value } of objectsIn(patch)) {
    if (op === 'add') add(path, counted(value));
    else if (op === 'remove') remove(path);
    else if (op === 'replace') put(...locate(path, true), counted(value));
    else if (op === 'move') add(path, remove(from));
    else if (op === 'copy') add(path, counted(read(from)));
    else if (op !== 'test') throw failure(`${quote(op)} is not a JSON Patch operation.`);
    else if (!equal(read(path), value)) throw failure(`The patch's test of ${quote(path)} failed.`);
  }
  return holder[''];
}
