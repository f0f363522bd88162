import type { Binding } from '../base/element.js';
import type { Strings } from '../base/strings.js';

/**
 * What a Markdown view needs from whoever shows it. A component's `Binding` will do. Once a chunk that `load` lacked has
 * arrived, and in the frame after `afford` has said no, the host calls the view's `show` again.
 */
export interface MarkdownHost extends Pick<Binding, 'linkUrl' | 'followLink' | 'load' | 'afford'> {
  readonly strings: Pick<Strings, 'copy' | 'copied'>;
}
