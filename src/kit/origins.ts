import { openEnvelope } from '../protocol/envelope.js';
import { at, isContainer, listOf, own } from '../shared/json.js';
import { toPointer } from '../shared/pointer.js';
import type { MessageItem } from '../stream/items.js';
import { placeOf } from '../stream/outline.js';
import type { Place, Source } from '../stream/places.js';
import type { Surface } from '../surface/surface.js';
import type { Finding } from './explain/finding.js';

/** Adds the pointer to each string in `value`, unless the same string came earlier. */
function collectStrings(value: unknown, pointer: string, strings: Map<string, string>): Map<string, string> {
  if (typeof value === 'string' && !strings.has(value)) strings.set(value, pointer);
  for (const [key, member] of isContainer(value) ? Object.entries(value) : []) {
    collectStrings(member, pointer + toPointer([key]), strings);
  }
  return strings;
}

/** The string that has a path in another spelling, or inside a format string. */
function stringWith(path: string, strings: Iterable<string>): string | undefined {
  const bare = (text: string) => text.replace(/^\.?\//, '');
  for (const text of strings)
    if (text.includes('${') ? text.includes(bare(path)) : bare(text) === bare(path)) return text;
  return undefined;
}

interface Origin {
  readonly source: Source;
  readonly pointer: string;
  readonly raw: unknown;
  strings?: Map<string, string>;
}

/** Where in a text each surface and component was last written, for the faults that show only at its end. */
export class Origins {
  readonly #surfaces = new Map<string, Source>();
  readonly #components = new Map<string, Origin>();

  /** Call it once the message has been applied. */
  note({ value, source }: MessageItem, surfaces: ReadonlyMap<string, Surface>): void {
    const { keys, surfaceId } = openEnvelope(value, () => undefined);
    const surface = surfaces.get(surfaceId!);
    if (!source || !surface) return;
    if (keys[0] === 'createSurface' || !this.#surfaces.has(surface.id)) this.#surfaces.set(surface.id, source);
    for (const [index, raw] of listOf(at(value, keys[0]!, 'components')).entries()) {
      const id = own(raw, 'id') as string;
      if (!surface.refused.has(id))
        this.#components.set(JSON.stringify([surfaceId, id]), { source, pointer: `/components/${index}`, raw });
    }
  }

  placeOf({ surfaceId, componentId, mention }: Finding): Place | undefined {
    const component = this.#components.get(JSON.stringify([surfaceId, componentId]));
    if (!component) return this.#surfaces.get(surfaceId!)?.locate(0);
    const { source, pointer, raw } = component;
    const strings = (component.strings ??= collectStrings(raw, pointer, new Map()));
    const path = mention && (strings.get(mention) ?? strings.get(stringWith(mention, strings.keys())!));
    return placeOf(source, { path: path || pointer });
  }
}
