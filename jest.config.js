/** @type {import('jest').Config} */
module.exports = {
  roots: ['<rootDir>/apps', '<rootDir>/libs', '<rootDir>/test'],
  testRegex: '\\.spec\\.ts$',
  transform: {
    '\\.ts$': '@swc/jest',
    '\\.lua$': '<rootDir>/test/support/lua-transformer.js',
  },
  moduleNameMapper: { '^@daymark/(.+)$': '<rootDir>/libs/$1/src' },
  testTimeout: 60_000,
  maxWorkers: 2,
};
