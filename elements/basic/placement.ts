import type { Binding } from '../base/element.js';

type Placed = Pick<Binding, 'placement'>;

/** The component is what a person presses to open a Modal. */
export const isTrigger = ({ placement }: Placed): boolean =>
  placement.parent === 'Modal' && placement.slot === 'trigger';

/** The component is all that a control shows, so the control takes its name from it. */
export const namesControl = (binding: Placed): boolean => binding.placement.parent === 'Button' || isTrigger(binding);
