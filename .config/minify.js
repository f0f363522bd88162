import { minifySync } from 'oxc-minify';
import { minify as terser } from 'terser';

/** A Rollup plugin that minifies. Terser simplifies more, and Oxc then picks names that gzip better. */
export const minify = () => ({
  name: 'minify',
  async renderChunk(source, { fileName }) {
    // The signals polyfill has assertions for Angular's development mode.
    const compress = { passes: 2, global_defs: { ngDevMode: false } };
    const simplified = await terser(source, {
      module: true,
      ecma: 2022,
      compress,
      format: { comments: false },
    });
    const { code, errors } = minifySync(fileName, simplified.code, { module: true, compress: { target: 'es2022' } });
    if (errors.length) this.error(errors[0].message);
    return code;
  },
});
