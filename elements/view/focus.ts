import { focusedNear, mountOf } from './dom.js';
import type { Mount } from './mount.js';
import type { SurfaceView } from './surface-view.js';

/** How long a component may be away, between two messages, and still get the focus back. */
const PATIENCE = 10_000;

const controlsOf = ({ element }: Mount) => [
  ...element.renderRoot.querySelectorAll<HTMLInputElement>('input,textarea,select,button,[tabindex]'),
];

/** Keeps the person's place on a surface, also where an element or its control has to be made anew. */
export class Focus {
  /** The mount in which an input method is composing. */
  composing: Mount | undefined;
  #restore: (() => void) | undefined;

  constructor(readonly view: SurfaceView) {}

  /** Takes the start or the end of a composition, or the loss of the focus. */
  follow({ type, target }: Event): void {
    this.composing?.invalidate();
    this.composing = type === 'compositionstart' ? mountOf(target) : undefined;
  }

  /** The element of the surface that has the focus, or has it in its shadow root. */
  get element(): Element | null {
    const focused = focusedNear(this.view.element);
    return mountOf(focused)?.view === this.view ? focused : null;
  }

  /** Notes the place before a commit changes the elements, and returns to it afterwards if it was lost. */
  keep(): void {
    const { view } = this;
    const mount = mountOf(this.element);
    if (mount) this.#note(mount);
    if (this.#restore) view.queue.afterwards(() => (view.orphans.sweep(), this.#restore?.()));
  }

  #note(mount: Mount): void {
    const { id, definition, element } = mount;
    const { address } = mount.scope;
    const control = element.shadowRoot?.activeElement as HTMLInputElement;
    const index = controlsOf(mount).indexOf(control);
    const { selectionStart, selectionEnd, selectionDirection } = Object(control) as HTMLInputElement;
    const deadline = Date.now() + PATIENCE;
    this.#restore = () => {
      if (document.activeElement === document.body && Date.now() < deadline) {
        const heir = [...this.view.mounts(id)].find(
          (other) => other.definition === definition && other.scope.address === address,
        );
        if (!heir) return;
        const target = heir === mount && control?.isConnected ? control : controlsOf(heir)[index];
        target?.focus({ preventScroll: true });
        if (selectionStart != null && target?.selectionStart != null)
          target.setSelectionRange(selectionStart, selectionEnd, selectionDirection!);
      }
      this.#restore = undefined;
    };
  }
}
