import { join } from 'node:path';
import { forBrowsers } from '../../scripts/vite/for-browsers.mjs';

/** The minifier leaves the indentation of templates alone. */
const unindent = {
  name: 'unindent',
  transform: (code, id) => (id.startsWith(import.meta.dirname) ? code.replace(/^ +/gm, '') : null),
};

export default forBrowsers('widget', {
  // Older targets would rewrite light-dark() in a way that no longer follows the page's scheme.
  cssTarget: 'esnext',
  rolldownOptions: {
    input: join(import.meta.dirname, 'src/main.ts'),
    plugins: [unindent],
    output: { entryFileNames: 'widget.js' },
    // Only a webhook's receiver needs the signature library.
    treeshake: { moduleSideEffects: (id) => !id.includes('standardwebhooks') },
  },
});
