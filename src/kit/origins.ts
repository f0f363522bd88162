import { openEnvelope } from '../protocol/envelope.js';
import { at, isContainer, listOf, own } from '../shared/json.js';
import { toPointer } from '../shared/pointer.js';
import type { MessageItem } from '../stream/items.js';
import { placeOf } from '../stream/outline.js';
import type { Place, Source } from '../stream/places.js';
import type { Surface } from '../surface/surface.js';
import type { Finding } from './explain/finding.js';

/** The keys that lead to the first string in `value` which passes `test`. */
function keysTo(value: unknown, test: (text: string) => boolean): string[] | undefined {
  if (typeof value === 'string') return test(value) ? [] : undefined;
  for (const [key, member] of isContainer(value) ? Object.entries(value) : []) {
    const keys = keysTo(member, test);
    if (keys) return [key, ...keys];
  }
  return undefined;
}

/** Where in a text each surface and component was last written, for the faults that show only at its end. */
export class Origins {
  readonly #surfaces = new Map<string, Source>();
  readonly #components = new Map<string, { source: Source; index: number; raw: unknown }>();

  /** Call it once the message has been applied. */
  note({ value, source }: MessageItem, surfaces: ReadonlyMap<string, Surface>): void {
    const { keys, surfaceId } = openEnvelope(value, () => undefined);
    const surface = surfaces.get(surfaceId!);
    if (!source || !surface) return;
    if (keys[0] === 'createSurface' || !this.#surfaces.has(surface.id)) this.#surfaces.set(surface.id, source);
    for (const [index, raw] of listOf(at(value, keys[0]!, 'components')).entries()) {
      const id = own(raw, 'id') as string;
      if (!surface.refused.has(id)) this.#components.set(JSON.stringify([surfaceId, id]), { source, index, raw });
    }
  }

  placeOf({ surfaceId, componentId, mention }: Finding): Place | undefined {
    const component = this.#components.get(JSON.stringify([surfaceId, componentId]));
    if (!component) return this.#surfaces.get(surfaceId!)?.locate(0);
    const { source, index, raw } = component;
    const bare = (path: string) => path.replace(/^\.?\//, '');
    const keys =
      mention === undefined
        ? []
        : (keysTo(raw, (text) => text === mention) ??
          keysTo(raw, (text) => text.includes('${') && text.includes(bare(mention))) ??
          keysTo(raw, (text) => bare(text) === bare(mention)));
    return placeOf(source, { path: toPointer(['components', index, ...(keys ?? [])]) });
  }
}
