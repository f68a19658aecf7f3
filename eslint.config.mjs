import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import reactHooks from 'eslint-plugin-react-hooks';
import globals from 'globals';
import tseslint from 'typescript-eslint';
import { libraryImports } from './scripts/lint/library-imports.mjs';

const FOUNDATION = ['rules', 'common', 'redis', 'database'];

/** What each library may import. Every arrow points up this list, so there are no cycles. */
const LIBRARIES = {
  rules: [],
  common: ['rules'],
  redis: ['common'],
  database: ['rules', 'common'],
  program: FOUNDATION,
  outbox: FOUNDATION,
  member: [...FOUNDATION, 'outbox', 'program'],
  reward: [...FOUNDATION, 'member', 'program'],
  sign: [...FOUNDATION, 'reward', 'member', 'outbox', 'program'],
  streak: [...FOUNDATION, 'reward', 'member', 'program'],
  stats: [...FOUNDATION, 'member', 'outbox', 'program'],
  events: [...FOUNDATION, 'member', 'outbox', 'program'],
  marks: [...FOUNDATION, 'member', 'outbox', 'program'],
  archive: [...FOUNDATION, 'stats', 'member', 'outbox', 'program'],
  access: [...FOUNDATION, 'program', 'member'],
  monitoring: FOUNDATION,
  pages: ['common'],
};
LIBRARIES.operations = Object.keys(LIBRARIES);
LIBRARIES.client = [];

const TESTS = ['**/*.spec.ts', 'test/**/*.ts'];
const OUTSIDE_TSCONFIG = [...TESTS, '*.config.ts'];
const boundaries = { root: import.meta.dirname, libraries: LIBRARIES };

export default defineConfig(
  globalIgnores(['dist', 'coverage', '.daymark', '**/generated', 'libs/client/src/api']),
  js.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    plugins: { daymark: { rules: { 'library-imports': libraryImports } } },
    rules: { eqeqeq: 'error', 'daymark/library-imports': ['error', boundaries] },
  },
  { files: ['**/*.js'], languageOptions: { sourceType: 'commonjs' } },
  {
    files: ['libs/rules/**'],
    ignores: TESTS,
    rules: { 'daymark/library-imports': ['error', { ...boundaries, onlyPackages: ['moment-timezone'] }] },
  },
  {
    files: ['**/*.{ts,tsx}'],
    ignores: OUTSIDE_TSCONFIG,
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      // Nest declares its option objects as classes.
      '@typescript-eslint/no-unsafe-class-instance-assignment': 'off',
      // Request and answer classes only name a schema. Their values are plain objects.
      '@typescript-eslint/no-misused-spread': 'off',
      // Zod's transforms signal a failure by returning `z.NEVER`.
      '@typescript-eslint/no-unsafe-never': 'off',
      // An annotation that could be inferred still helps the reader.
      '@typescript-eslint/no-unnecessary-type-annotations': 'off',
    },
  },
  {
    files: ['apps/{console,widget}/src/**'],
    rules: {
      'no-restricted-imports': [
        'error',
        { patterns: [{ group: ['@daymark/*', '!@daymark/client'], message: 'A page goes through the client.' }] },
      ],
    },
  },
  {
    files: ['apps/console/src/**'],
    plugins: { 'react-hooks': reactHooks },
    rules: { 'react-hooks/rules-of-hooks': 'error', 'react-hooks/exhaustive-deps': 'error' },
  },
  { files: OUTSIDE_TSCONFIG, extends: [tseslint.configs.strict] },
  { files: TESTS, languageOptions: { globals: globals.jest } },
  {
    files: ['**/*.{ts,tsx}'],
    rules: {
      // A Nest module is an empty class under a decorator.
      '@typescript-eslint/no-extraneous-class': ['error', { allowWithDecorator: true }],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
);
