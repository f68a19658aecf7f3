import { forBrowsers } from '../../scripts/vite/for-browsers.mjs';

export default {
  ...forBrowsers('console', {
    chunkSizeWarningLimit: 2300,
    // "use client" in React libraries means nothing without a server that renders.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  }),
  // For `npx vite apps/console`, beside `npm start`.
  server: { proxy: { '/v1': 'http://127.0.0.1:3000', '/widget.js': 'http://127.0.0.1:3000' } },
};
