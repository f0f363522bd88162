// The build makes dist/libraries.js from this file.
export { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
export { bracketMatching } from '@codemirror/language';
export { lintGutter, setDiagnostics } from '@codemirror/lint';
export { searchKeymap } from '@codemirror/search';
export { EditorState } from '@codemirror/state';
export {
  Decoration,
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  MatchDecorator,
  placeholder,
  ViewPlugin,
} from '@codemirror/view';
export { extendedCatalog, findMessages, validate } from 'a2ui-host/core';
