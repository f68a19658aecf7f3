import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';

const ROOT = join(import.meta.dirname, '../..');

/** The server sends these copies to browsers that take them. */
const gzipCopies = {
  name: 'gzip-copies',
  writeBundle({ dir }, bundle) {
    for (const name of Object.keys(bundle))
      writeFileSync(join(dir, `${name}.gz`), gzipSync(readFileSync(join(dir, name))));
  },
};

/** Vite's settings for one of `apps`. */
export function forBrowsers(app, build) {
  return {
    base: './',
    logLevel: 'warn',
    plugins: [gzipCopies],
    resolve: { alias: { '@daymark/client': join(ROOT, 'libs/client/src') } },
    build: { outDir: join(ROOT, 'dist/apps', app), emptyOutDir: true, reportCompressedSize: false, ...build },
  };
}
