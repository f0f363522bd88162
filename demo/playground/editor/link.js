/** A text as part of a link. It goes after the `#`, so no server sees it. */

/** A short link could otherwise unpack to gigabytes. */
const MOST_BYTES = 16 * 2 ** 20;

export async function pack({ text, validation }) {
  const packed = new Blob([JSON.stringify({ text, validation })])
    .stream()
    .pipeThrough(new CompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** Rejects if the link is damaged or too large. */
export async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed.replaceAll('-', '+').replaceAll('_', '/')), (char) => char.charCodeAt(0));
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MOST_BYTES) throw new RangeError('The text is too long.');
      controller.enqueue(chunk);
    },
  });
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate')).pipeThrough(limit);
  const { text, validation } = await new Response(json).json();
  if (typeof text !== 'string') throw new TypeError('It has no text.');
  return { text, validation };
}
