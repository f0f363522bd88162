import type { CSSResultGroup } from 'lit';
import type { ComponentDefinition } from '../src/catalog/catalog.js';
import type { Props, Values } from '../src/catalog/prop-type.js';
import { Chunk } from './chunk.js';
import type { Drawn } from './custom-element.js';
import type { A2uiElement, Binding } from './element.js';

/** Draws a component with a Lit template. */
export interface TemplateView<V> {
  render(binding: Binding<V>): unknown;
  styles?: CSSResultGroup;
}

/** Draws a component with an element that exists already. */
export interface MappedView<V> {
  /** The element's tag. */
  element: string;
  /** The properties to set on it. The default is each prop under its own name. */
  properties?(binding: Binding<V>): Record<string, unknown>;
  /** For each child prop, the element's slot. The default is the slot of the prop's own name. */
  slots?: { readonly [Name in keyof V]?: string };
  events?: Record<string, (binding: Binding<V>, event: CustomEvent) => void>;
  styles?: CSSResultGroup;
}

/** Draws a component with a subclass of `A2uiElement`. */
export interface ClassView<V> {
  view: new () => A2uiElement<V>;
}

export type ComponentOptions<P extends Props> = ComponentDefinition<P> & {
  /** It shows `failures` itself, so they are not listed under it. */
  showsFailures?: boolean;
} & (TemplateView<Values<P>> | MappedView<Values<P>> | ClassView<Values<P>>);

/**
 * Describes a component and how it is drawn, for a catalog.
 *
 * @example
 * const Badge = defineComponent({
 *   name: 'Badge',
 *   props: { text: t.string().dynamic() },
 *   render: ({ props }) => html`<mark>${props.text}</mark>`,
 * });
 * host.catalogs = [basicCatalog.extend({ components: [Badge] })];
 */
export function defineComponent<P extends Props>(options: ComponentOptions<P>): ComponentDefinition<P> {
  if ('view' in options && !('render' in options || 'element' in options)) return options;
  const view = new Chunk(async () => (await import('./custom-element.js')).customElement(options as unknown as Drawn));
  return Object.assign({}, options, { view });
}
