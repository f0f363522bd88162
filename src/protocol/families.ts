import type { Family } from './dialect.js';
import { family as v0_9 } from './v0-9.js';

export type FamilyName = 'v0.8' | 'v0.9' | 'v1';

/** The families that are here. A page downloads another only when it meets one of its messages. */
export const families: Partial<Record<FamilyName, Family>> = { 'v0.9': v0_9 };

export async function loadFamily(name: FamilyName): Promise<void> {
  families[name] ??= (await (name === 'v1' ? import('./v1.js') : import('./v0-8.js'))).family;
}
