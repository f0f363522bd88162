import { takesInput } from '../../../src/catalog/catalog.js';
import type { Failure } from '../../../src/catalog/checks.js';
import { isDynamic } from '../../../src/catalog/expression.js';
import { clone, equal, type JsonObject } from '../../../src/shared/json.js';
import type { Surface } from '../../../src/surface/surface.js';
import type { Mounted } from './mounted.js';
import type { Presses } from './presses.js';

/** What was typed into a prop that has no binding. It gives way when the agent changes `base`. */
interface Draft {
  readonly value: unknown;
  readonly base: unknown;
  readonly time: number;
}

/** Takes the person's value for a prop, which the agent last gave as `base`. */
export function edit(
  mount: Mounted,
  name: string,
  value: unknown,
  { base, secret, presses }: { base: unknown; secret: boolean; presses: Presses },
): void {
  const { scope, component } = mount;
  const { model } = scope;
  mount.invalidate();
  if (mount.readonly || !scope.alive || mount.disposed) return;
  const field = component.fields[name];
  const path = isDynamic(field) && field.path;
  try {
    if (path) {
      model.edit(path.keys, clone(value), scope.origin(path), secret);
      presses.edited(scope.absolute(path));
    } else mount.remember(`draft ${name}`, { value, base, time: ++model.clock } satisfies Draft);
    // The element may render itself before the next commit, and must not go back to the old value then.
    mount.props = { ...mount.props, [name]: value };
    mount.remember('touched', model.clock);
  } catch (error) {
    mount.report(error);
  }
}

/** The agent's `props` with what the person has entered and the model does not hold. */
export function withInput(
  mount: Mounted,
  props: JsonObject,
  failures: readonly Failure[],
  surface: Surface,
  isComposing: boolean,
): JsonObject {
  const { definition } = mount.component;
  if (mount.scope.cell.memory) props = withDrafts(mount, props, failures, surface);
  if (!isComposing) return props;
  // Writing to a control would end its composition.
  for (const name in definition.props) {
    if (definition.props[name]!.traits.twoWay) props = { ...props, [name]: mount.props[name] };
  }
  return props;
}

function withDrafts(mount: Mounted, props: JsonObject, failures: readonly Failure[], surface: Surface): JsonObject {
  const { scope } = mount;
  const { definition } = mount.component;
  const released = surface.entries.get(mount.id)?.released ?? 0;
  let result = props;
  for (const name in definition.props) {
    const draft = mount.recall<Draft>(`draft ${name}`);
    if (draft && draft.time > released && equal(draft.base, props[name])) result = { ...result, [name]: draft.value };
    else if (draft) mount.forget(`draft ${name}`);
  }
  // A form that the agent has reset, and a button that passes again, start over without their errors.
  const touched = mount.recall<number>('touched');
  if (touched === undefined || !mount.props) return result;
  const isReset = scope.model.released > 0 && touched <= scope.model.released && !equal(result, mount.props);
  if (takesInput(definition) ? isReset : !failures.length) mount.forget('touched');
  return result;
}
