import { css } from 'lit';
import type { ExtendedProps } from '../../src/catalog/extended/components.js';
import { ModalElement } from '../basic/modal.js';
import { isOpen, setOpen } from './open-state.js';

const styles = css`
  :host([data-bare]),
  :host([data-bare]) #opener {
    display: contents;
  }
`;

/** A Modal that the data can open and close. It then needs no trigger, and without one it takes no room. */
export class OpenableModalElement extends ModalElement<ExtendedProps<'Modal'>> {
  static override tag = 'a2h-openable-modal';
  static override styles = [ModalElement.styles, styles];

  protected override get isOpen(): boolean {
    return isOpen(this.binding);
  }
  protected override set isOpen(open: boolean) {
    setOpen(this.binding, open);
  }

  override render() {
    this.toggleAttribute('data-bare', !this.props.trigger);
    return super.render();
  }
}
