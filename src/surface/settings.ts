import { basicCatalog, findCatalog, isBasicId } from '../catalog/basic/index.js';
import { Catalog } from '../catalog/catalog.js';
import type { Policy, ValidationLevel } from '../catalog/compiler.js';
import type { UrlKind, UrlUse } from '../catalog/expression.js';
import { type Extension, withExtended } from '../catalog/extended/ids.js';
import { Fault, quote } from '../shared/fault.js';
import { defaultLimits, type Limits, withDefaults } from '../shared/limits.js';
import type { Chunk } from '../shared/load.js';

export interface StoreOptions {
  validation?: ValidationLevel;
  /** The catalogs that agents may name. The default is the basic catalog alone. */
  catalogs?: readonly Catalog[];
  /** @internal Adds the extended catalog to those. */
  extension?: Chunk<Extension>;
  limits?: Partial<Limits>;
  /**
   * Gets each absolute URL, and returns `false` to refuse it. For `open` it may also allow schemes such as `mailto:`;
   * nothing allows a scheme that runs script or reads local data.
   */
  allowUrl?: (url: string, kind: UrlKind) => boolean;
  /** Gets the name of each event action, and returns `false` to refuse it. */
  allowAction?: (name: string) => boolean;
}

const LINKED = /^(?:https?|mailto|tel):/;
const NEVER_OPENED = /^(?:javascript|vbscript|data|blob|file|filesystem|about|view-source):/;

/** The page's choices, and the policies that follow from them. */
export class Settings implements Policy {
  validation: ValidationLevel = 'standard';
  /** As the page gave them. */
  ownCatalogs: readonly Catalog[] = [basicCatalog];
  extension: Chunk<Extension> | undefined;
  limits: Limits = { ...defaultLimits };
  allowUrl: StoreOptions['allowUrl'];
  allowAction: StoreOptions['allowAction'];
  /** What relative URLs resolve against. */
  base = (): string => 'https://relative.invalid/';
  #extended: { own: readonly Catalog[]; by: Extension | undefined; catalogs: Catalog[] } | undefined;

  /** A key that is present and `undefined` goes back to its default. */
  configure(options: StoreOptions): void {
    if ('validation' in options) this.validation = options.validation ?? 'standard';
    if ('catalogs' in options) this.ownCatalogs = options.catalogs ?? [basicCatalog];
    if ('extension' in options) this.extension = options.extension;
    if ('limits' in options) this.limits = withDefaults(options.limits);
    if ('allowUrl' in options) this.allowUrl = options.allowUrl;
    if ('allowAction' in options) this.allowAction = options.allowAction;
  }

  /** The same list until it changes. Until its chunk is here, the extended catalog has its ids but no more. */
  get catalogs(): readonly Catalog[] {
    const { ownCatalogs: own, extension } = this;
    if (!extension) return own;
    if (this.#extended?.own !== own || this.#extended.by !== extension.module) {
      this.#extended = { own, by: extension.module, catalogs: withExtended(own, extension.module) };
    }
    return this.#extended.catalogs;
  }

  catalog(id: string): Catalog {
    return findCatalog(this.catalogs, id);
  }

  /** The page's own basic catalog, or failing that its first. */
  get defaultCatalog(): Catalog | undefined {
    return this.catalogs.findLast(({ id }) => isBasicId(id)) ?? this.catalogs[0];
  }

  /** For a surface that names its catalog last or not at all. */
  get everyCatalog(): Catalog | undefined {
    const main = this.defaultCatalog;
    if (this.catalogs.length < 2) return main;
    const components = [...this.catalogs, main!].flatMap((catalog) => [...catalog.components.values()]);
    return new Catalog({ id: main!.id, components });
  }

  url(text: string, use: UrlUse): string {
    const kind = use === 'link' ? 'open' : use;
    if (!text.trim()) return '';
    const refuse = (why: string) => new Fault('UNSAFE_URL', `The URL ${quote(text)} is refused: ${why}.`);
    let href: string;
    try {
      ({ href } = new URL(text, this.base()));
    } catch {
      throw refuse('it is malformed');
    }
    const isUsual =
      (use === 'link' ? LINKED : /^https?:/).test(href) || (kind === 'image' && /^data:image\//i.test(href));
    // On a page opened from disk, a relative URL has the page's own scheme.
    const isLocal = kind !== 'open' && href.startsWith('file:') && /^[\w.-]+(?:\/[\w-][\w.-]*)*$/.test(text);
    const isOptional = kind === 'open' && this.allowUrl && !NEVER_OPENED.test(href);
    if (!isUsual && !isLocal && !isOptional) throw refuse('use an http(s) or relative URL');
    if (this.allowUrl && !this.allowUrl(href, kind)) throw refuse('the page does not allow it');
    return href;
  }

  /** The absolute URL for a link, or `''` if it is refused. */
  linkUrl(text: string): string {
    const href = text.trim() && URL.canParse(text, this.base()) ? new URL(text, this.base()).href : '';
    return LINKED.test(href) && (!this.allowUrl || this.allowUrl(href, 'open')) ? href : '';
  }

  action(name: string): void {
    if (this.allowAction && !this.allowAction(name)) {
      throw new Fault('ACTION_REFUSED', `The action ${quote(name)} is refused: the page does not allow it.`);
    }
  }
}
