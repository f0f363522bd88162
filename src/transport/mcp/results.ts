import { failure, saying } from '../../shared/failure.js';
import { quote } from '../../shared/fault.js';
import { at, type JsonObject, listOf, objectsIn, textOf } from '../../shared/json.js';
import type { Item } from '../../stream/items.js';
import { itemsOf } from '../../stream/reader.js';
import { fingerprint, remember } from '../fingerprint.js';
import { kindOf, mediaTypeOf, surfaceIdOf } from '../shapes.js';
import type { Link } from '../transport.js';
import type { Ask } from './rpc-client.js';

/** The layout that a tool, or one of its results, fills with data. */
export const templateOf = (source: unknown): string =>
  textOf(at(source, '_meta', 'org.a2ui/ui', 'resourceUri') ?? at(source, '_meta', 'ui', 'resourceUri'));

function isForPeople(item: JsonObject): boolean {
  const audience = listOf(at(item, 'annotations', 'audience'));
  return !audience.length || audience.includes('user');
}

const decodeBlob = (blob: string): string =>
  new TextDecoder().decode(Uint8Array.from(atob(blob), (character) => character.charCodeAt(0)));

/** The A2UI text in the contents of resources. */
const a2uiIn = (contents: unknown): string[] =>
  objectsIn(contents)
    .filter(({ mimeType }) => mediaTypeOf(mimeType))
    .map(({ text, blob }) => textOf(text) || decodeBlob(textOf(blob)));

const isProse = ({ type }: Item): boolean => type === 'prose';

/** Puts tool results and resources on the screen. Each method takes the link of the turn that asked, if one did. */
export class Results {
  /** For each template that is on the screen, its surfaces. */
  readonly #shown = new Map<number, Set<unknown>>();

  constructor(readonly ask: Ask) {}

  async showResource(uri: string, link: Link): Promise<void> {
    const texts = await this.#read(uri, link);
    if (!texts.length) throw failure(`The resource ${quote(uri)} holds no A2UI.`);
    this.#showTemplate(uri, texts, link);
  }

  /** Applies a tool's result as one batch. `tool` is its entry in the server's list, if that is known. */
  async show(result: JsonObject, tool: JsonObject | undefined, link: Link): Promise<void> {
    const content = objectsIn(result.content).filter(isForPeople);
    const texts = content.filter(({ type }) => type === 'text').map(({ text }) => textOf(text));
    if (result.resultType === 'input_required') throw failure('The tool asks for input that a renderer cannot give.');

    // Everything is fetched before anything is applied, so that a layout is not painted without its data.
    const template = result.isError ? '' : templateOf(result) || templateOf(tool);
    // A `ui://` resource is an HTML app, perhaps this very page.
    const isNeeded = template && !template.startsWith('ui://') && !this.#shown.has(fingerprint(template));
    const layout = isNeeded ? await this.#read(template, link) : [];
    const batches: unknown[] = [];
    for (const { type, resource, uri, mimeType } of content) {
      if (type === 'resource') batches.push(...a2uiIn([resource]));
      if (type === 'resource_link' && mediaTypeOf(mimeType)) batches.push(...(await this.#read(textOf(uri), link)));
    }
    const hidden = listOf(at(result, '_meta', 'org.a2ui/ui', 'messages'));
    if (hidden.length && !batches.length) batches.push(hidden);

    if (isNeeded) this.#showTemplate(template, layout, link);
    for (const text of result.isError ? [] : texts) {
      // Beside a resource, messages in a text are a copy for hosts that cannot read the resource.
      const items = itemsOf(text, link).filter((item) => isProse(item) || !batches.length);
      const first = items.find(isProse);
      if (first?.type === 'prose') first.apart = true;
      this.#apply(items, !!template, link);
    }
    for (const batch of batches) this.#apply(itemsOf(batch, link), !!template, link);
    if (result.isError) throw failure(`The tool failed${saying(texts.join(' '))}`, 'agent');
  }

  /** A template whose turn is taken back has to be fetched again. */
  forgetTemplates(): void {
    this.#shown.clear();
  }

  async #read(uri: string, link: Link): Promise<string[]> {
    return a2uiIn((await this.ask('resources/read', { uri }, link)).contents);
  }

  #showTemplate(uri: string, texts: string[], link: Link): void {
    const surfaces = new Set<unknown>();
    for (const text of texts) this.#apply(itemsOf(text, link), true, link, surfaces);
    remember(this.#shown, fingerprint(uri), surfaces);
  }

  /** `surfaces` collects those of a template. A template is off the screen once its surface is deleted or taken. */
  #apply(items: Item[], repeat: boolean, link: Link, surfaces?: Set<unknown>): void {
    for (const item of items) {
      if (item.type !== 'message') continue;
      const surfaceId = surfaceIdOf(item.value);
      surfaces?.add(surfaceId);
      if (!surfaces && kindOf(item.value) !== 'deleteSurface') continue;
      for (const [key, taken] of this.#shown) if (taken.has(surfaceId)) this.#shown.delete(key);
    }
    void link.take(items, { repeat, unasked: !('turnId' in link) });
  }
}
