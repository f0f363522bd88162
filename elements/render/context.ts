import type { Host } from '../../src/surface/parties.js';
import type { CommitQueue } from '../../src/surface/queue.js';
import type { Surface } from '../../src/surface/surface.js';
import type { Uploader } from '../base/element.js';
import type { Strings } from '../base/strings.js';
import type { Focus } from './input/focus.js';
import type { Form } from './input/form.js';
import type { Presses } from './input/presses.js';
import type { Mounts } from './mounts.js';
import type { Pacer } from './pacer.js';

/** What the views read from their `<a2ui-host>`. */
export interface HostElement extends HTMLElement {
  readonly surfaceId: string | null;
  readonly busy: boolean;
  readonly readonly: boolean;
  readonly links: boolean;
  readonly strings: Strings;
  readonly upload?: Uploader;
}

export interface ViewHost extends Host {
  readonly element: HostElement;
  /** Whether a surface takes no actions and no edits here. */
  locks(surface: Surface): boolean;
}

/** What the mounts of one surface work with. None of these knows the view that puts them together. */
export interface RenderContext {
  readonly surface: Surface;
  readonly host: ViewHost;
  readonly queue: CommitQueue;
  readonly pacer: Pacer;
  readonly mounts: Mounts;
  readonly focus: Focus;
  readonly presses: Presses;
  readonly form: Form;
}
