/** A small seeded generator, so that a failure can be replayed from its seed. */
export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) || 1;
  const below = (count) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return Math.floor(((state >>> 0) / 2 ** 32) * count);
  };
  const pick = (items) => items[below(items.length)];
  return {
    below,
    pick,
    /** Up to `most` of `tokens`, joined. */
    words: (tokens, most) => Array.from({ length: below(most + 1) }, () => pick(tokens)).join(''),
    /** Cuts text or bytes into pieces of up to `most` units. */
    chunks(whole, most) {
      const pieces = [];
      for (let at = 0; at < whole.length;) pieces.push(whole.slice(at, (at += 1 + below(most))));
      return pieces;
    },
  };
}
