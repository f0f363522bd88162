import type { Component } from '../../../src/catalog/component.js';
import type { Scope } from '../../../src/model/scope.js';
import type { JsonObject } from '../../../src/shared/json.js';
import type { Caller, Evaluation } from '../../../src/surface/evaluation.js';
import { type Binding, bindingOf, type View } from '../../base/element.js';

/** A component on screen, as the code that handles the person's input sees it. */
export interface Mounted extends Binding {
  readonly id: string;
  readonly component: Component;
  readonly scope: Scope;
  readonly view: View;
  readonly element: HTMLElement;
  readonly container: HTMLElement;
  readonly parent: Mounted | undefined;
  readonly children: { readonly mounts: readonly Mounted[] } | undefined;
  readonly disposed: boolean;
  props: JsonObject;
  /** Draws it again in the next commit. */
  invalidate(): void;
  /** Drops UI state without drawing again. */
  forget(key: string): void;
  evaluation(caller: Caller, scope?: Scope): Evaluation;
}

export const mountedAt = (target: EventTarget | null): Mounted | undefined => bindingOf(target) as Mounted | undefined;
