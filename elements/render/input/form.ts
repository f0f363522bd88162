import type { Action } from '../../../src/catalog/action.js';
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

  act(mount: Mounted, key: string, event?: Event): void {
    const { surface, presses } = this;
    const press = presses.take(mount);
    const seen = press?.revision ?? presses.shownRevision;
    const entry = surface.entries.get(mount.id);
    const action = entry?.component.actions?.get(key);
    if (!entry || !action || entry.actionsSince > seen || isStrayTap(event)) return;
    if (mount.busy || mount.disposed || !mount.scope.alive || surface.status === 'deleted') return;

    const carried = action.event ? this.#carriedBy(mount, action) : [];
    const filled = carried.filter(({ field }) => this.#fillInShownValue(field));
    if (isInvalid(entry.component.checks?.(mount.evaluation('check')) ?? [])) return this.#showFailedChecks(mount);
    const isPrimary = mount.props.variant === 'primary';
    const unfit = carried.filter(({ field, inContext }) => {
      const problem = field.view.problem?.();
      return isPrimary ? problem || failsChecks(field) : inContext && problem?.unreadable;
    });
    if (unfit.length) return this.#showUnfit(unfit.map(({ field }) => field));
    if (action.event && !action.event.wantResponse && this.#isSecondClick(event)) return;

    const evaluation = mount.evaluation('action');
    for (const [pressed, value] of filled.length ? [] : (press?.values ?? [])) {
      for (const path of action.paths) if (equal(pressed, path)) evaluation.values?.set(path, value);
    }
    this.focus.noteAction();
    perform(action, evaluation, seen);
  }

  /** A dialog is a form of its own, so the whole data model stands only for the fields on the button's side of one. */
  #carriedBy(button: Mounted, { paths }: Action): Carried[] {
    const { sendDataModel } = this.surface.settings;
    const read = paths.map((path) => button.scope.absolute(path));
    const carried: Carried[] = [];
    for (const field of read.length || sendDataModel ? this.mounted() : []) {
      const places = field.scope.alive
        ? boundInputs(field.component).map(([, path]) => field.scope.absolute(path))
        : [];
      const inContext = places.some((place) => read.some((keys) => startsWith(place, keys) || startsWith(keys, place)));
      const inModel = sendDataModel && places.length && dialogOf(field) === dialogOf(button);
      if (inContext || inModel) carried.push({ field, inContext });
    }
    return carried;
  }

  /** A slider without data still shows a number. Returns whether that had to be written. */
  #fillInShownValue(field: Mounted): boolean {
    const [name, path] = boundInputs(field.component)[0]!;
    const { model } = field.scope;
    const value = model.peek(field.scope.absolute(path)) == null ? field.view.shownValue?.() : undefined;
    try {
      return value !== undefined && enter(field, name, value, { presses: this.presses });
    } catch (error) {
      field.report(error);
      return false;
    }
  }

  #showFailedChecks(button: Mounted): void {
    const fields = [...this.mounted()].filter(
      (other) => !other.component.actions && isWithin(other.scope, button.scope),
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
