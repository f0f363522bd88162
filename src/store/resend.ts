import { openEnvelope } from '../protocol/envelope.js';
import type { Item } from '../stream/items.js';
import type { Resend } from '../surface/restatement.js';
import type { Delivery } from './apply.js';

/**
 * Prepares a batch in which a wire repeats itself, or gives `undefined` for any other.
 *
 * Only its end result counts. So where it deletes a surface, all that it said of the surface before is left out, and if
 * it then builds the surface again, so is the deletion, which would take the person's typing with it.
 */
export function resendOf(items: readonly Item[], { resent }: Delivery): { items: Item[]; resend: Resend } | undefined {
  const isSeen = (item: Item) => item.type === 'message' && item.seen;
  if (!resent && !items.some(isSeen)) return undefined;

  const rebuilt = new Set<string>();
  const deleted = new Set<string>();
  const builtLater = new Set<string>();
  const matters = (item: Item): boolean => {
    if (item.type !== 'message') return true;
    const { keys, surfaceId } = openEnvelope(item.value, () => undefined);
    if (surfaceId === undefined) return true;
    if (deleted.has(surfaceId)) return false;
    if (keys[0] === 'createSurface' || keys[0] === 'surfaceUpdate') builtLater.add(surfaceId);
    if (keys[0] !== 'deleteSurface') return true;
    deleted.add(surfaceId);
    if (builtLater.has(surfaceId)) rebuilt.add(surfaceId);
    return !builtLater.has(surfaceId);
  };
  const seen = items.every((item) => item.type !== 'message' || item.seen);
  return {
    items: [...items].reverse().filter(matters).reverse(),
    resend: { seen, whole: resent === 'whole', rebuilt, surfaces: new Map() },
  };
}
