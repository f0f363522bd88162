import { LitElement } from 'lit';
import type { Failure } from '../src/catalog/failure.js';
import type { Accessibility } from '../src/catalog/component.js';
import type { Strings } from './strings.js';

/** A component's tie to its surface. The getters give what the last commit showed. */
export interface Binding<Props = Record<string, unknown>> {
  readonly props: Props;
  readonly accessibility: Accessibility;
  /** The checks that do not pass. */
  readonly failures: readonly Failure[];
  /** The person has edited or left the component, or pressed a button that failed: its failures should show. */
  readonly touched: boolean;
  /** Takes no edits: the host is `readonly`, or this is the preview of a message that is still arriving. */
  readonly readonly: boolean;
  /** Takes no actions: as `readonly`, or the host or the surface is busy. */
  readonly busy: boolean;
  readonly strings: Strings;
  readonly locale: string | undefined;
  /** Writes a prop back: to the data model if it is bound, else as a draft. `secret` keeps it out of snapshots. */
  set<Name extends keyof Props & string>(name: Name, value: Props[Name], options?: { secret?: boolean }): void;
  /** Triggers an action prop. Pass the event, so that a double click counts once. Failing checks stop it and show. */
  act(action?: string, event?: Event): void;
  touch(): void;
  /** Triggers the form's button, if there is no doubt which one that is. */
  submit(): void;
  /** UI state, such as the selected tab, that outlives the element. `remember` renders again. */
  recall<T>(key: string): T | undefined;
  remember(key: string, value: unknown): void;
  /** Keeps this row in the DOM while a long list scrolls it away, as for media that is playing. */
  keepAlive(alive: boolean): void;
  /** Makes `updateComplete` wait for `work`, then renders again. A rejection is reported as a failed chunk. */
  wait(work: Promise<unknown>): void;
  /**
   * Asks for room in this frame for work that costs about as much as creating `cost` elements. When it says no, the
   * element renders again in a later frame, before `updateComplete` resolves.
   */
  afford(cost: number): boolean;
  /** Whether drawing from `place` on can wait, being far from the screen. If so, the element renders again soon. */
  postpone(place: Element): boolean;
  report(error: unknown, severity?: 'error' | 'warning'): void;
}

/**
 * The base of every catalog element. The commit queue renders it synchronously, parents first, and then puts its
 * children into its light DOM.
 */
export class A2uiElement<Props = Record<string, unknown>> extends LitElement {
  /** The element's own `::part` name. */
  static partName?: string;
  /** The parts inside its shadow root that the page may style, as for `exportparts`. */
  static parts?: string;
  /** It puts the accessible label and description on a control inside. Otherwise they go on the element itself. */
  static labelsItself?: boolean;

  declare binding: Binding<Props>;

  get props(): Props {
    return this.binding.props;
  }

  /** @internal It holds no state, not even the focus, so it can go on to show another component. */
  get reusable(): boolean {
    return false;
  }

  /** Called after the children have changed. */
  childrenUpdated?(): void;

  /** The first render belongs to the commit queue, which saves a promise and a microtask for each element. */
  override requestUpdate(...change: Parameters<LitElement['requestUpdate']>): void {
    if (this.hasUpdated || change.length) super.requestUpdate(...change);
  }

  /** @internal */
  commit(): void {
    this.isUpdatePending = true;
    this.performUpdate();
  }
}

/** A class that can draw a component. */
export type ElementClass = (new () => A2uiElement<object>) &
  Pick<typeof A2uiElement, 'partName' | 'parts' | 'labelsItself'>;
