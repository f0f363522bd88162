import { css, type CSSResult, type CSSResultGroup, html, nothing } from 'lit';
import { type ComponentDefinition, takesInput } from '../../src/catalog/catalog.js';
import { isInvalid } from '../../src/catalog/checks.js';
import { DEFINITION_WAIT } from '../../src/shared/budgets.js';
import { Fault, toFault } from '../../src/shared/fault.js';
import { startTimer } from '../../src/shared/time.js';
import { setAttribute } from './dom.js';
import { A2uiElement, BINDING, type Binding, bindingOf, detachable, type Problem, type View } from './element.js';
import { controlStyles, notes } from './notes.js';
import { create } from './register.js';

/** Draws a component with an element that exists already. */
export interface ElementOptions<V> {
  /** The element's tag. */
  element: string;
  /** The properties to set on it. The default is each prop under its own name. */
  properties?(binding: Binding<V>): Record<string, unknown>;
  /** For each child prop, the element's slot. The default is the slot of the prop's own name. */
  slots?: { readonly [Name in keyof V]?: string };
  events?: Record<string, (binding: Binding<V>, event: CustomEvent) => void>;
  /** Rules for the tree that the element is in, which is the host's. */
  styles?: CSSResultGroup;
}

type Values = Record<string, unknown>;

/** @internal */
export type MappedDefinition = ComponentDefinition & ElementOptions<Values> & { showsFailures?: boolean };

/** What a form-associated element has, whether native or custom. */
type Control = HTMLElement & Partial<Pick<HTMLInputElement, 'validity' | 'setCustomValidity'>>;

/** The first of these in an element's shadow root is what a screen reader meets, and so what needs the name. */
const NAMEABLE =
  '[role]:not([role=presentation],[role=none]),input:not([type=hidden]),textarea,select,button,a[href],dialog';

const SINGLE_LINE = /^(?:text|search|email|url|tel|password|number|date|time|datetime-local)$/;

const listsFailures = ({ checks, showsFailures }: MappedDefinition) => !!checks && !showsFailures;

/** A box around a mapped element. It takes the role and the weight that a built-in parent gives, and lists the failures. */
class FrameElement extends A2uiElement {
  static override tag = 'a2h-frame';
  static override partName = 'custom';
  static override parts = 'error';
  static override styles = [
    controlStyles,
    css`
      ::slotted(*) {
        max-width: 100%;
      }
    `,
  ];

  listsFailures = false;

  override render() {
    const { failures, touched, strings } = this.binding;
    const shown = this.listsFailures && touched ? failures : [];
    return html`<slot></slot>${shown.length ? notes(undefined, shown, strings.invalid).content : nothing}`;
  }
}

/**
 * Keeps an existing element in step with a component. The elements of a design system find one another through the DOM,
 * as a radio group finds its radios, so the component's children go straight into the element. Under another mapped
 * element it has no frame around it either, unless it has failures to list.
 *
 * @internal
 */
export class MappedView implements View {
  /** What goes into the parent. */
  readonly element: HTMLElement;
  /** The mapped element. */
  readonly container: Control;
  readonly #frame: FrameElement | undefined;
  readonly #binding: Binding;
  #properties: Values = {};
  /** What named the element before the agent did; set once it has. */
  #labelledBy: string | undefined;

  constructor(
    readonly definition: MappedDefinition,
    binding: Binding,
    inMappedParent: boolean,
  ) {
    const container = document.createElement(definition.element);
    this.container = Object.assign(container, { [BINDING]: binding });
    this.#binding = detachable(binding);
    if (!inMappedParent || listsFailures(definition)) {
      this.#frame = Object.assign(create(FrameElement, ''), { binding, listsFailures: listsFailures(definition) });
      this.#frame.append(container);
    } else container.setAttribute('part', 'custom');
    this.element = this.#frame ?? container;
    this.#listen();
    if (!container.matches(':defined')) this.#awaitDefinition();
  }

  /** Design systems define their elements on demand, so only a long wait is a sign of a wrong tag. */
  #awaitDefinition(): void {
    const { container, definition } = this;
    const message = `<${definition.element}> is still not defined, so it shows nothing. Load its script.`;
    const cancel = startTimer(DEFINITION_WAIT, () => {
      if (container.isConnected) this.#binding.report(new Fault('UNDEFINED_ELEMENT', message), 'warning');
    });
    void customElements.whenDefined(definition.element).then(() => {
      cancel();
      this.commit();
    });
  }

  commit(): void {
    const { container, definition } = this;
    this.#frame?.commit();
    if (definition.styles) adopt(this.element, definition.styles);
    // A property that is set before the element is defined would hide its accessor.
    if (!container.matches(':defined')) return;
    this.#setProperties();
    if (definition.checks) this.#setValidity();
    if (this.#labelledBy !== undefined || this.#binding.accessibility.label) void this.#setName();
  }

  /** A value such as the selected option may be taken only once the children are there. */
  childrenUpdated(): void {
    if (this.container.matches(':defined')) this.#setProperties();
  }

  problem(): Problem | undefined {
    return this.container.validity?.badInput ? { message: this.#binding.strings.invalid, unreadable: true } : undefined;
  }

  slotFor(slot: string): string {
    const { slots = {} } = this.definition;
    return (slot ? slots[slot] : (slots.children ?? slots.child)) ?? slot;
  }

  #listen(): void {
    const { container, definition } = this;
    const { events = {} } = definition;
    const binding = this.#binding;
    for (const [type, handle] of Object.entries(events)) {
      container.addEventListener(type, (event) => {
        if (/^(?:input|change)$/.test(type) && this.#isFromInnerField(event)) return;
        try {
          handle(binding, event as CustomEvent);
        } catch (error) {
          binding.report(toFault(error, 'EXECUTION_ERROR'));
        }
      });
    }
    if (definition.checks) container.addEventListener('focusout', () => binding.touch());
    if (takesInput(definition) && !events.keydown) container.addEventListener('keydown', (e) => this.#submitOnEnter(e));
  }

  /** Events bubble, and the value of a field in a tab panel is not the value of the tabs. */
  #isFromInnerField({ target }: Event): boolean {
    const inner = target === this.container ? undefined : bindingOf(target);
    return !!inner && takesInput(inner.definition);
  }

  #submitOnEnter(event: KeyboardEvent): void {
    const [control] = event.composedPath();
    if (event.key !== 'Enter' || event.repeat || event.isComposing || event.defaultPrevented) return;
    if (event.target !== this.container || !(control instanceof HTMLInputElement) || control.role === 'combobox')
      return;
    if (SINGLE_LINE.test(control.type)) this.#binding.submit();
  }

  #setProperties(): void {
    const { container, definition } = this;
    const isData = ([name]: [string, unknown]) => !definition.props[name]!.traits.kind;
    const before = this.#properties;
    const now =
      definition.properties?.(this.#binding) ?? Object.fromEntries(Object.entries(this.#binding.props).filter(isData));
    this.#properties = now;
    for (const name in { ...before, ...now }) {
      const isSet = now[name] !== undefined || before[name] !== undefined;
      if (isSet && Reflect.get(container, name) !== now[name]) Reflect.set(container, name, now[name]);
    }
  }

  #setValidity(): void {
    const { failures, touched, strings } = this.#binding;
    const failing = touched && isInvalid(failures);
    if (failing === this.container.hasAttribute('aria-invalid')) return;
    setAttribute(this.container, 'aria-invalid', failing && 'true');
    this.container.setCustomValidity?.(failing ? failures[0]!.message || strings.invalid : '');
  }

  async #setName(): Promise<void> {
    const { container } = this;
    await Reflect.get(container, 'updateComplete');
    const { label, description } = this.#binding.accessibility;
    const inner = container.role ? null : container.shadowRoot?.querySelector(NAMEABLE);
    const named = inner ?? container;
    // Its own label would win over the agent's, even an empty one.
    this.#labelledBy ??= named.getAttribute('aria-labelledby') ?? '';
    setAttribute(named, 'aria-labelledby', (!label && this.#labelledBy) || false);
    setAttribute(named, 'aria-label', label || false);
    setAttribute(named, 'aria-description', description || false);
    // An element without a role takes no name.
    if (!inner && /^(?:div|span|.*-.*)$/.test(container.localName)) container.role ??= 'group';
  }
}

function adopt(element: Element, styles: CSSResultGroup): void {
  const root = element.getRootNode();
  if (!(root instanceof ShadowRoot)) return;
  for (const style of [styles].flat(Infinity as 1) as (CSSResult | CSSStyleSheet)[]) {
    const sheet = style instanceof CSSStyleSheet ? style : style.styleSheet!;
    if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets.push(sheet);
  }
}
