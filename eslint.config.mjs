import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import reactHooks from 'eslint-plugin-react-hooks';
import globals from 'globals';
import tseslint from 'typescript-eslint';
import { libraryImports } from './scripts/lint/library-imports.mjs';

/** A library imports only from the rows above its own, so there are no cycles. */
const ROWS = [
  ['rules'],
  ['common'],
  ['http', 'redis', 'database'],
  ['tasks'],
  ['audit'],
  ['program'],
  ['member-store'],
  ['views', 'jobs'],
  ['reward', 'stats', 'events', 'engagement', 'archive', 'access', 'monitoring', 'pages'],
  ['sign', 'streak', 'consistency', 'transfer'],
  ['admin'],
];
const LIBRARIES = {
  ...Object.fromEntries(ROWS.flatMap((row, index) => row.map((name) => [name, ROWS.slice(0, index).flat()]))),
  client: [],
};

const MEMBER_TABLES = 'member|user_sign|user_sign_history|ledger|author|tombstone|redis_partition';
const MEMBER_MODELS = 'member|userSign|userSignHistory|ledger|author|tombstone|partition';
/** The library's index hides its keys and bytes. These selectors hide its tables. */
const MEMBER_STORE_INSIDES = [
  `TemplateElement[value.raw=/(FROM|JOIN|INTO|UPDATE)\\s+(${MEMBER_TABLES})\\b/]`,
  `MemberExpression[object.name='sql'][property.name=/^(${MEMBER_MODELS})$/]`,
  "CallExpression[callee.property.name='partitionKey']",
];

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
    files: ['libs/**'],
    ignores: ['libs/member-store/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        ...MEMBER_STORE_INSIDES.map((selector) => ({ selector, message: 'Reach members through MemberStore.' })),
      ],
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
