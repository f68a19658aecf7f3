/** @type {import('jest').Config} */
module.exports = {
  roots: ['<rootDir>/apps', '<rootDir>/libs', '<rootDir>/test'],
  testRegex: '\\.spec\\.ts$',
  transform: {
    '\\.ts$': '@swc/jest',
    '\\.lua$': '<rootDir>/test/support/lua-transformer.js',
  },
  moduleNameMapper: { '^@daymark/(.+)$': '<rootDir>/libs/$1/src' },
  globalSetup: '<rootDir>/test/support/global-setup.ts',
  globalTeardown: '<rootDir>/test/support/global-teardown.ts',
  // Jest's sandbox looks each global up through a proxy. As a module's own variables, these cost nothing.
  sandboxInjectedGlobals: [
    'Math',
    'Number',
    'Date',
    'Object',
    'Array',
    'Map',
    'Set',
    'JSON',
    'String',
    'Infinity',
    'Reflect',
    'Symbol',
    'Promise',
    'Error',
    'Boolean',
    'Uint8Array',
    'BigInt',
  ],
  testSequencer: '<rootDir>/test/support/sequencer.js',
  testTimeout: 120_000,
  // Tests wait for a third of their time, so this suits two cores.
  maxWorkers: 3,
  // Jest keeps the modules of the suites that have run, and a large heap slows the later ones.
  workerIdleMemoryLimit: '1GB',
  // Node frees a worker's heap before it exits, which takes longer than Jest's 500 ms.
  workerGracefulExitTimeout: 10_000,
};
