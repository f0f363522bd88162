import type { Conversation } from '../../src/conversation/conversation.js';
import type { Store } from '../../src/store/store.js';
import type { HostElement } from '../render/context.js';
import type { HostView } from '../render/host-view.js';
import type { ChatStrings } from './strings.js';

/** What the parts of a chat use of their `<a2ui-chat>`. */
export interface ChatElement extends HostElement {
  readonly strings: ChatStrings;
  readonly store: Store;
  readonly storageKey: string | null;
  readonly launcher: boolean;
  readonly lockPast: boolean;
  readonly placeholder: string | null;
  readonly greeting: string | null;
  readonly suggestions: readonly string[] | undefined;
  open: boolean;
  prompt(text: string): unknown;
  retry(): unknown;
  reset(): void;
}

/** What the parts of a chat work with. */
export interface ChatContext {
  readonly chat: ChatElement;
  readonly conversation: Conversation;
  readonly view: HostView;
  /** Draws the chat in the next commit. */
  redraw(): void;
}

/** An element that the page can style as `::part(name)`. */
export function newPart(name: string): HTMLElement {
  const element = document.createElement('div');
  element.setAttribute('part', name);
  return element;
}
