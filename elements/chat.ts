/** `a2ui-host/chat`: registers `<a2ui-chat>`, and gives all that `a2ui-host` does. */
import { A2uiChat } from './chat/chat.js';

export * from './index.js';
export type { ChatStrings } from './chat/strings.js';
export { A2uiChat };

if (typeof document !== 'undefined' && !customElements.get('a2ui-chat')) customElements.define('a2ui-chat', A2uiChat);
