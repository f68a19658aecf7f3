export default {
  logLevel: 'warn',
  build: {
    outDir: '../../dist/libs/client',
    emptyOutDir: true,
    minify: false,
    lib: {
      entry: 'src/index.ts',
      formats: ['es', 'cjs'],
      fileName: (format) => (format === 'es' ? 'index.mjs' : 'index.js'),
    },
    rolldownOptions: { external: ['standardwebhooks'] },
  },
};
