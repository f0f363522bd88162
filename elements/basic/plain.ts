import { A2uiElement } from '../element.js';

/**
 * The base of the elements that most of a surface is made of. Each has a node or two, which it makes by hand: a template
 * would cost it several times as much.
 */
export abstract class PlainElement<Props> extends A2uiElement<Props> {
  /** Brings the shadow root, which is empty at first, up to date. */
  protected abstract draw(root: ShadowRoot): void;

  override get reusable(): boolean {
    return true;
  }

  override commit(): void {
    this.draw(this.shadowRoot ?? (this.createRenderRoot() as ShadowRoot));
  }
}
