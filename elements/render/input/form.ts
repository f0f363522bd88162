import type { Action } from '../../../src/catalog/action.js';
import { takesInput } from '../../../src/catalog/catalog.js';
import { isInvalid } from '../../../src/catalog/checks.js';
import type { Scope } from '../../../src/model/scope.js';
import { equal } from '../../../src/shared/json.js';
import { startsWith } from '../../../src/shared/pointer.js';
import { perform } from '../../../src/surface/actions.js';
import { boundInputs } from '../../../src/surface/fields.js';
import type { Surface } from '../../../src/surface/surface.js';
import { enter } from './drafts.js';
import type { Focus } from './focus.js';
import type { Mounted } from './mounted.js';
import { isStrayTap, type Presses } from './presses.js';

/** A further click of a double click is dropped for this long after an action went out. */
const DOUBLE_CLICK = 500;

/** A field whose value an action takes to the agent: in its context, or only with the whole data model. */
interface Carried {
  readonly field: Mounted;
  readonly inContext: boolean;
  /** It is in the context, or on the button's side of a dialog, which is a form of its own. */
  readonly inForm: boolean;
}

const isWithin = (scope: Scope | undefined, outer: Scope): boolean =>
  !!scope && (scope === outer || isWithin(scope.parent, outer));

/** The Modal in whose dialog a component sits, if it does. */
function dialogOf({ placement, parent }: Mounted): Mounted | undefined {
  return placement.parent === 'Modal' && placement.slot === 'content' ? parent : parent && dialogOf(parent);
}

/** By the data as it is now, which may be newer than the last commit. */
const failsChecks = (mount: Mounted) => isInvalid(mount.component.checks?.(mount.evaluation('check')) ?? []);

const inDocumentOrder = (a: Mounted, b: Mounted) =>
  a.element.compareDocumentPosition(b.element) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;

/**
 * Decides whether the action that a person triggered goes ahead. What is sent must be what was shown, so it does not if:
 *
 * - the agent has redefined it since the frame that the person pressed on;
 * - one of its own checks fails;
 * - a field in its context shows something that is no value, such as half a date;
 * - a field that it carries is still waiting for its value, as in an upload;
 * - it is a primary button's, and any field that it carries is invalid.
 */
export class Form {
  #actedAt = -Infinity;

  constructor(
    readonly surface: Surface,
    readonly mounted: () => Iterable<Mounted>,
    readonly presses: Presses,
    readonly focus: Focus,
  ) {}

  /** `scope` is that of the item which the action is for, if it is for one. */
  act(mount: Mounted, key: string, event?: Event, scope = mount.scope): void {
    const { surface, presses } = this;
    const press = presses.take(mount);
    const seen = press?.revision ?? presses.shownRevision;
    const entry = surface.entries.get(mount.id);
    const action = entry?.component.actions?.get(key);
    if (!entry || !action || entry.actionsSince > seen || isStrayTap(event)) return;
    if (mount.busy || mount.disposed || !scope.alive || surface.status === 'deleted') return;
    // Another item has come under the pointer.
    if (press && press.scope !== scope && press.scope !== mount.scope) return;

    const carried = action.event ? this.#carriedBy(mount, action, scope) : [];
    const filled = carried.filter(({ field, inForm }) => inForm && this.#fillInShownValue(field));
    if (isInvalid(entry.component.checks?.(mount.evaluation('check')) ?? [])) return this.#showFailedChecks(mount);
    const isPrimary = mount.props.variant === 'primary';
    const unfit = carried.filter(({ field, inContext, inForm }) => {
      const problem = field.view.problem?.();
      if (problem?.pending) return true;
      return isPrimary && inForm ? problem || failsChecks(field) : inContext && problem?.unreadable;
    });
    if (unfit.length) return this.#showUnfit(unfit.map(({ field }) => field));
    if (action.event && !action.event.wantResponse && this.#isSecondClick(event)) return;

    const evaluation = mount.evaluation('action', scope);
    for (const [pressed, value] of press?.scope === scope && !filled.length ? press.values : []) {
      for (const path of action.paths) if (equal(pressed, path)) evaluation.values?.set(path, value);
    }
    this.focus.noteAction();
    perform(action, evaluation, seen);
  }

  #carriedBy(button: Mounted, { paths }: Action, scope: Scope): Carried[] {
    const { sendDataModel } = this.surface.settings;
    const read = paths.map((path) => scope.absolute(path));
    const carried: Carried[] = [];
    for (const field of read.length || sendDataModel ? this.mounted() : []) {
      const places = field.scope.alive
        ? boundInputs(field.component).map(([, path]) => field.scope.absolute(path))
        : [];
      const inContext = places.some((place) => read.some((keys) => startsWith(place, keys) || startsWith(keys, place)));
      if (!inContext && !(sendDataModel && places.length)) continue;
      carried.push({ field, inContext, inForm: inContext || dialogOf(field) === dialogOf(button) });
    }
    return carried;
  }

  /** A slider without data still shows a number. Returns whether that had to be written. */
  #fillInShownValue(field: Mounted): boolean {
    const [name, path] = boundInputs(field.component)[0]!;
    const value = field.view.shownValue?.(field.scope.peek(path));
    try {
      return value !== undefined && enter(field, name, value, { presses: this.presses });
    } catch (error) {
      field.report(error);
      return false;
    }
  }

  #showFailedChecks(button: Mounted): void {
    const fields = [...this.mounted()].filter(
      (other) => (!other.component.actions || takesInput(other.definition)) && isWithin(other.scope, button.scope),
    );
    for (const mount of [button, ...fields]) mount.touch();
    const failing = fields.filter((field) => isInvalid(field.failures) && dialogOf(field) === dialogOf(button));
    this.#reveal(failing.sort(inDocumentOrder)[0] ?? button);
  }

  #showUnfit(fields: Mounted[]): void {
    for (const field of fields) {
      field.touch();
      field.invalidate();
    }
    const first = fields.sort(inDocumentOrder)[0]!;
    this.#reveal(first, () => first.container.focus({ preventScroll: true }));
  }

  /** Opens what hides a component, and scrolls it into view once its message is drawn. */
  #reveal(mount: Mounted, then?: () => void): void {
    for (let inner = mount; inner.parent; inner = inner.parent) inner.parent.view.reveal?.(inner.placement.slot);
    const run = () => {
      then?.();
      mount.element.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    };
    this.presses.afterRelease(() => this.surface.state.queue.add('settle', { run }));
  }

  #isSecondClick(event: Event | undefined): boolean {
    const now = performance.now();
    if (event?.type === 'click' && (event as MouseEvent).detail > 1 && now - this.#actedAt < DOUBLE_CLICK) return true;
    this.#actedAt = now;
    return false;
  }
}
