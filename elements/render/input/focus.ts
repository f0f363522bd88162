import { controlsOf, focusedNear } from '../../base/dom.js';
import { type Mounted, mountedAt } from './mounted.js';

/** How long a component may be away, between two messages, and still get the focus back. */
const PATIENCE = 10_000;

/** Where the focus was before a commit. */
interface Place {
  readonly mount: Mounted;
  readonly address: string;
  readonly control: HTMLInputElement;
  /** Which of the element's controls it was. */
  readonly index: number;
  readonly selection: Parameters<HTMLInputElement['setSelectionRange']>;
  readonly deadline: number;
}

/** Keeps the person's place on a surface, also where an element or its control has to be made anew. */
export class Focus {
  /** The component in which an input method is composing. */
  composing: Mounted | undefined;
  #place: Place | undefined;
  /** The component that had the focus when an action was last triggered. */
  #actedIn: Mounted | undefined;

  constructor(
    /** Its own `focus` puts the focus at the start of the surface. */
    readonly frame: HTMLElement,
    readonly mounted: (id?: string) => Iterable<Mounted>,
  ) {
    for (const type of ['compositionstart', 'compositionend', 'focusout']) {
      frame.addEventListener(type, (event) => this.#followComposition(event), true);
    }
  }

  /** The component of this surface that has the focus. */
  get focused(): Mounted | undefined {
    const element = focusedNear(this.frame);
    return this.frame.contains(element) ? mountedAt(element) : undefined;
  }

  /** Whether the focus is here by way of an action, whose reply may remove the control or the whole surface. */
  get awaitsReply(): boolean {
    return focusedNear(this.frame) === this.frame || (!!this.#actedIn && this.focused === this.#actedIn);
  }

  noteAction(): void {
    this.#actedIn = this.focused;
  }

  /** Notes the place before a commit changes the elements. Returns whether there is one to `restore`. */
  note(): boolean {
    const mount = this.focused;
    if (mount) {
      const control = (mount.container.shadowRoot?.activeElement ?? mount.container) as HTMLInputElement;
      this.#place = {
        mount,
        address: mount.scope.address,
        control,
        index: controlsOf(mount.container).indexOf(control),
        selection: [
          control.selectionStart ?? null,
          control.selectionEnd ?? null,
          control.selectionDirection ?? undefined,
        ],
        deadline: Date.now() + PATIENCE,
      };
    }
    return !!this.#place;
  }

  /** Returns to the place if the commit lost it. A place whose component is away is kept for a while. */
  restore(): void {
    const place = this.#place;
    const isLost = document.activeElement === document.body || focusedNear(this.frame) === this.frame;
    if (place && isLost && Date.now() < place.deadline) {
      const { id, component } = place.mount;
      const successor = [...this.mounted(id)].find(
        (other) => other.component.definition === component.definition && other.scope.address === place.address,
      );
      if (!successor) {
        if (place.mount === this.#actedIn) this.frame.focus();
        return;
      }
      returnTo(place, successor);
    }
    this.#place = undefined;
  }

  #followComposition({ type, target }: Event): void {
    this.composing?.invalidate();
    this.composing = type === 'compositionstart' ? mountedAt(target) : undefined;
  }
}

function returnTo({ mount, control, index, selection }: Place, successor: Mounted): void {
  const isSame = successor === mount && control.isConnected;
  const target = isSame
    ? control
    : ((controlsOf(successor.container)[index] ?? successor.container) as HTMLInputElement);
  target.focus({ preventScroll: true });
  if (selection[0] !== null && target.selectionStart != null) target.setSelectionRange(...selection);
}
