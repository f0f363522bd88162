/** The way between a field and the model: what the person enters, and what the field shows over the agent's props. */
import { takesInput } from '../../../src/catalog/catalog.js';
import type { Failure } from '../../../src/catalog/checks.js';
import { isDynamic } from '../../../src/catalog/expression.js';
import { clone, equal, type JsonObject } from '../../../src/shared/json.js';
import { boundInputs } from '../../../src/surface/fields.js';
import { focusedNear } from '../../base/dom.js';
import type { Mounted } from './mounted.js';
import type { Presses } from './presses.js';

/** What was typed into a prop that has no binding. No action carries it, so it stays until the agent changes `base`. */
interface Draft {
  readonly value: unknown;
  readonly base: unknown;
}

/** Whether the person is typing into a password control of this element, however deep in its shadow roots. */
function isInPasswordControl(element: Element): boolean {
  let focused = focusedNear(element);
  if (!element.contains(focused)) return false;
  while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  return focused instanceof HTMLInputElement && focused.type === 'password';
}

/** Takes a value for a prop, which the agent last gave as `base`. Returns whether it was taken. */
export function enter(
  mount: Mounted,
  name: string,
  value: unknown,
  { base, secret, presses }: { base?: unknown; secret?: boolean; presses: Presses },
): boolean {
  const { scope, component, element } = mount;
  mount.invalidate();
  if (mount.readonly || !scope.alive || mount.disposed) return false;
  const isText = typeof value === 'string';
  if (secret || mount.props.variant === 'obscured' || (isText && isInPasswordControl(element))) {
    mount.remember(`secret ${name}`, true);
  }
  const field = component.fields[name];
  const path = isDynamic(field) && field.path;
  if (path) {
    scope.modelOf(path).edit(path.keys, clone(value), scope.origin(path), mount.recall(`secret ${name}`));
    presses.edited(scope.absolute(path));
  } else mount.remember(`draft ${name}`, { value, base } satisfies Draft);
  // The element may render itself before the next commit, and must not go back to the old value then.
  mount.props = { ...mount.props, [name]: value };
  return true;
}

/** The agent's `props`, with what the person has entered and the bindings do not give. */
export function withInput(
  mount: Mounted,
  props: JsonObject,
  failures: readonly Failure[],
  isComposing: boolean,
): JsonObject {
  const { scope, component } = mount;
  if (scope.model.secrets.any || scope.top.model.secrets.any) props = withSecrets(mount, props);
  if (scope.cell.memory) {
    props = withDrafts(mount, props);
    if (startsOver(mount, props, failures)) mount.forget('touched');
  }
  if (!isComposing) return props;
  // Writing to a control would end its composition.
  for (const [name, { traits }] of Object.entries(component.definition.props)) {
    if (traits.twoWay) props = { ...props, [name]: mount.props[name] };
  }
  return props;
}

/** Bindings never give a secret. A TextField on a secret place, and any field that took one, gets it, and hides it. */
function withSecrets(mount: Mounted, props: JsonObject): JsonObject {
  const { scope, component } = mount;
  for (const [name, path] of boundInputs(component)) {
    const isEntrusted = mount.name === 'TextField' || props.variant === 'obscured' || mount.recall(`secret ${name}`);
    if (!isEntrusted || !scope.modelOf(path).secrets.covers(scope.absolute(path))) continue;
    const value = component.definition.props[name]!.convert(scope.peek(path), mount.evaluation('check'));
    props = obscured(mount, { ...props, [name]: value });
  }
  return props;
}

const obscured = (mount: Mounted, props: JsonObject) =>
  mount.name === 'TextField' ? { ...props, variant: 'obscured' } : props;

function withDrafts(mount: Mounted, props: JsonObject): JsonObject {
  for (const name in mount.component.definition.props) {
    const draft = mount.recall<Draft>(`draft ${name}`);
    if (!draft) continue;
    if (equal(draft.base, props[name])) props = { ...props, [name]: draft.value };
    else mount.forget(`draft ${name}`);
    if (mount.recall(`secret ${name}`)) props = obscured(mount, props);
  }
  return props;
}

/** A field that the agent has reset after an action, and a button that passes again, start over without their errors. */
function startsOver(mount: Mounted, props: JsonObject, failures: readonly Failure[]): boolean {
  const touchedAt = mount.recall<number>('touched');
  if (touchedAt === undefined || !mount.props) return false;
  if (!takesInput(mount.component.definition)) return !failures.length;
  return touchedAt < mount.scope.top.model.sendings && !equal(props, mount.props);
}
