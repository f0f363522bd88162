/** The `open` prop. A read-only surface takes no edits, but what is folded away there can still be opened and read. */
import type { Binding } from '../base/element.js';

type Openable = Pick<Binding<{ open: boolean | undefined }>, 'props' | 'readonly' | 'set' | 'recall' | 'remember'>;

/** What the person chose without writing it. It holds for as long as the prop is still `over`. */
interface Unwritten {
  readonly open: boolean;
  readonly over: boolean | undefined;
}

export function isOpen(binding: Openable): boolean {
  const unwritten = binding.recall<Unwritten>('open');
  if (unwritten && unwritten.over === binding.props.open) return unwritten.open;
  if (unwritten) binding.remember('open', undefined);
  return !!binding.props.open;
}

export function setOpen(binding: Openable, open: boolean): void {
  binding.remember('open', binding.readonly ? { open, over: binding.props.open } : undefined);
  if (!binding.readonly) binding.set('open', open);
}
