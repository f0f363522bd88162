import type { StoreEvents } from '../../src/surface/parties.js';

/** An event of `<a2ui-host>`. It bubbles and is composed; `a2ui-action`, `a2ui-message` and `a2ui-error` can be cancelled. */
export type A2uiEvent<Type extends keyof StoreEvents> = CustomEvent<StoreEvents[Type]>;

export type A2uiEventMap = { [Type in keyof StoreEvents as `a2ui-${Type}`]: A2uiEvent<Type> };

declare global {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- merges into the DOM's own map
  interface GlobalEventHandlersEventMap extends A2uiEventMap {}
}

/**
 * Returns `false` if a listener cancelled the event. A diagnostic that nobody cancels goes to the console.
 *
 * The DOM does not say whether an ancestor listens, so `onRead` is called when a listener looks at an action or a message.
 */
export function dispatch<Type extends keyof StoreEvents>(
  target: EventTarget,
  type: Type,
  detail: StoreEvents[Type],
  onRead: () => void,
): boolean {
  const isForAgent = type === 'action' || type === 'message';
  const cancelable = isForAgent || type === 'error';
  const event = new CustomEvent(`a2ui-${type}`, { detail, bubbles: true, composed: true, cancelable });
  const get = () => {
    onRead();
    return detail;
  };
  if (isForAgent) Object.defineProperty(event, 'detail', { get });
  const proceeds = target.dispatchEvent(event);
  if (proceeds && 'severity' in detail) {
    console[detail.severity === 'error' ? 'error' : 'warn']('[a2ui-host] %s: %s', detail.code, detail.message);
  }
  return proceeds;
}
