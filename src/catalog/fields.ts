import { toFault } from '../fault.js';
import { isObject, type JsonObject } from '../json.js';
import type { Compiler } from './compiler.js';
import type { Props } from './prop-type.js';

/** Names that models write for a prop that has another name. */
const MISNAMED: Record<string, string | undefined> = {
  children: 'child',
  child: 'children',
  align: 'alignment',
  justify: 'distribution',
  variant: 'usageHint',
  value: 'text',
};

/** Reads an object against its described props. The keys in `skip` are the caller's to read. */
export function compileFields(
  props: Props,
  raw: JsonObject,
  compiler: Compiler,
  skip?: readonly unknown[],
): JsonObject {
  const values: JsonObject = {};
  const misnamed: string[] = [];
  for (const name in props) {
    const type = props[name]!;
    const { optional, fallback, vital, label } = type.traits;
    let key = name;
    let value = raw[name];
    const alias = MISNAMED[name];
    if (value === undefined && alias && alias in raw && !(alias in props)) {
      compiler.repair(compiler.fault(`should be "${name}".`, alias), 'It is read as that.');
      misnamed.push((key = alias));
      value = name === 'children' && typeof raw[alias] === 'string' ? [raw[alias]] : raw[alias];
    }
    if (value === undefined) {
      if (!optional) throw compiler.fault(`is missing. It must be ${label}.`, name);
      if (fallback !== undefined) values[name] = fallback;
      continue;
    }
    const links = compiler.links.length;
    try {
      values[name] = compiler.at(key, () => type.read(value, compiler));
    } catch (error) {
      // Only a plain value of the wrong type is dropped: a broken binding or call must reach the agent.
      const fault = toFault(error);
      const droppable = value === null || !(vital || compiler.nested || (isObject(value) && type.traits.dynamic));
      if (!optional || !droppable || fault.code !== 'VALIDATION_FAILED') throw fault;
      compiler.repair(fault, 'It is ignored.');
      compiler.links.length = links;
      values[name] = fallback;
    }
  }
  for (const key in raw) {
    if (Object.hasOwn(props, key) || skip?.includes(key) || misnamed.includes(key)) continue;
    compiler.repair(compiler.fault(`is unknown. Known: ${Object.keys(props).join(', ')}.`, key), 'It is ignored.');
  }
  return values;
}
