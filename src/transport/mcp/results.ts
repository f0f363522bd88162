import { quote } from '../../shared/fault.js';
import type { JsonObject } from '../../shared/json.js';
import { fingerprint, remember } from '../ledger.js';
import { failure } from '../request.js';
import { A2UI_IN_TEXT, at, kindOf, listOf, mediaTypeOf, objectsIn, textOf } from '../shapes.js';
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

/** Puts tool results and resources on the screen. */
export class Results {
  readonly #link: Link;
  readonly #ask: Ask;
  /** For each template that is on the screen, its surfaces. */
  readonly #shown = new Map<number, Set<unknown>>();

  constructor(link: Link, ask: Ask) {
    this.#link = link;
    this.#ask = ask;
  }

  async showResource(uri: string): Promise<void> {
    const texts = await this.#read(uri);
    if (!texts.length) throw failure(`The resource ${quote(uri)} holds no A2UI.`);
    this.#showTemplate(uri, texts);
  }

  /** Applies a tool's result as one batch. `tool` is its entry in the server's list, if that is known. */
  async show(result: JsonObject, tool?: JsonObject): Promise<void> {
    const content = objectsIn(result.content).filter(isForPeople);
    const prose = content.filter(({ type }) => type === 'text').map(({ text }) => textOf(text));
    if (result.resultType === 'input_required') throw failure('The tool asks for input that a renderer cannot give.');

    // Everything is fetched before anything is applied, so that a layout is not painted without its data.
    const template = result.isError ? '' : templateOf(result) || templateOf(tool);
    // A `ui://` resource is an HTML app, perhaps this very page.
    const isNeeded = template && !template.startsWith('ui://') && !this.#shown.has(fingerprint(template));
    const layout = isNeeded ? await this.#read(template) : [];
    const batches: unknown[] = [];
    for (const { type, resource, uri, mimeType } of content) {
      if (type === 'resource') batches.push(...a2uiIn([resource]));
      if (type === 'resource_link' && mediaTypeOf(mimeType)) batches.push(...(await this.#read(textOf(uri))));
    }
    const hidden = listOf(at(result, '_meta', 'org.a2ui/ui', 'messages'));
    if (hidden.length && !batches.length) batches.push(hidden);

    if (isNeeded) this.#showTemplate(template, layout);
    for (const text of result.isError ? [] : prose) {
      if (!A2UI_IN_TEXT.test(text)) this.#link.text(text);
      // Beside a resource, such text is a copy for hosts that cannot read the resource.
      else if (!batches.length) this.#apply(text, !!template);
    }
    for (const batch of batches) this.#apply(batch, !!template);
    if (result.isError) throw failure(`The tool failed: ${quote(prose.join(' '))}.`);
  }

  async #read(uri: string): Promise<string[]> {
    return a2uiIn((await this.#ask('resources/read', { uri })).contents);
  }

  #showTemplate(uri: string, texts: string[]): void {
    const surfaces = new Set<unknown>();
    for (const text of texts) this.#apply(text, true, surfaces);
    remember(this.#shown, fingerprint(uri), surfaces);
  }

  /** `surfaces` collects those of a template. A template is off the screen once its surface is deleted or taken. */
  #apply(batch: unknown, repeat: boolean, surfaces?: Set<unknown>): void {
    const filter = (message: unknown): boolean => {
      const kind = kindOf(message) ?? '';
      const surfaceId = at(message, kind, 'surfaceId');
      surfaces?.add(surfaceId);
      if (surfaces || kind === 'deleteSurface') {
        for (const [key, taken] of this.#shown) if (taken.has(surfaceId)) this.#shown.delete(key);
      }
      return true;
    };
    this.#link.receive(batch, { repeat, filter });
  }
}
