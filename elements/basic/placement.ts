/** The element is what a person presses to open a Modal. */
export const isTrigger = (element: Element): boolean =>
  element.slot === 'trigger' && element.parentElement?.localName === 'a2h-modal';

/** The element is all that a control shows, so the control takes its name from it. */
export const namesControl = (element: Element): boolean =>
  element.parentElement?.localName === 'a2h-button' || isTrigger(element);
