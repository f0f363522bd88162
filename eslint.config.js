import js from '@eslint/js';
import lit from 'eslint-plugin-lit';
import wc from 'eslint-plugin-wc';
import globals from 'globals';
import ts from 'typescript-eslint';
import { layers } from './.config/layers.js';

const restricted = (group, message) => ['error', { patterns: [{ group, message }] }];

export default ts.config(
  { ignores: ['**/dist', '**/.angular', '**/*.generated.ts'] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node, ...globals.mocha } } },
  { files: ['**/*.ts', '**/*.tsx'], extends: [ts.configs.recommended] },
  { files: ['elements/**/*.ts'], extends: [lit.configs['flat/recommended'], wc.configs['flat/recommended']] },
  {
    files: ['src/**/*.ts', 'elements/**/*.ts', 'cli/**/*.ts'],
    plugins: { project: { rules: { layers } } },
    rules: { 'project/layers': 'error' },
  },
  {
    files: ['src/**/*.ts'],
    rules: {
      'no-restricted-imports': restricted(['lit', 'lit/*'], 'src/ runs without a DOM.'),
      'no-restricted-globals': ['error', 'document'],
    },
  },
  {
    files: ['demo/**'],
    rules: { 'no-restricted-imports': restricted(['**/elements/**', '**/dist/lib/**'], 'Use the public API.') },
  },
);
