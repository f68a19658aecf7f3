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
  testTimeout: 120_000,
  maxWorkers: 2,
  // Node frees a worker's heap before it exits, which after many suites takes longer than Jest's 500 ms.
  workerGracefulExitTimeout: 10_000,
};
