import { catalogs } from '../catalogs.js';
import { element } from '../dom.js';
import { SHARED } from '../editor.js';
import { createCode } from './code.js';
import { extendedCatalog, findMessages, validate } from './dist/libraries.js';
import { Drafts } from './drafts.js';
import { pack, unpack } from './link.js';
import { createProblems } from './problems.js';
import { createReplay } from './replay.js';

const TYPING_PAUSE_MS = 200;
const LEVELS = ['strict', 'standard', 'lenient'];
/** What the preview knows: with `extended`, a surface that names the basic catalog gets the extended one. */
const KNOWN = [extendedCatalog, ...catalogs.slice(1)];
const UNSAVED = 'This browser will not store your edits, so they last only until you leave the page.';

const loadStyles = () =>
  new Promise((onload, reject) => {
    const href = new URL('editor.css', import.meta.url);
    const onerror = () => reject(new Error('Its styles are missing.'));
    document.head.append(element('link', { rel: 'stylesheet', href, onload, onerror }));
  });

/** Builds the editor in `stage`: the text and its problems on one side, and what it draws on the other. */
export async function startWorkbench(stage, inspector) {
  await loadStyles();
  const drafts = new Drafts();
  const choice = element('select', { onchange: () => open(choice.value) });
  const validation = element('select', { onchange: render }, ...LEVELS.map((level) => new Option(level)));
  const reset = element('button', { onclick: resetOrDiscard });
  const notice = element('p', { className: 'notice', role: 'status' });
  const codeBox = element('div', { className: 'code', dir: 'ltr' });
  const host = element('a2ui-host', { catalogs, extended: true });
  const list = createProblems((place) => code.goTo(place));
  const replay = createReplay({ restart, apply: ({ text }) => host.receive(text) });
  const toolbar = element(
    'div',
    { className: 'toolbar' },
    element('label', { className: 'grow' }, 'Example', choice),
    element('label', {}, 'Validation', validation),
    reset,
    element('button', { onclick: share }, 'Share'),
  );
  const preview = element('div', { className: 'preview' }, host);
  stage.replaceChildren(
    element('div', { className: 'source' }, toolbar, notice, codeBox, list.element),
    element('div', { className: 'result' }, replay.element, preview),
  );
  const code = createCode(codeBox, edited);
  let title;
  let problems = [];
  let timer;

  function restart() {
    host.reset();
    inspector.clear();
  }

  function render() {
    clearTimeout(timer);
    const { text } = code;
    drafts.set('validation', validation.value);
    problems = text.trim() ? validate(text, { catalogs: KNOWN, validation: validation.value, explain: true }) : [];
    problems.sort((a, b) => a.line - b.line || a.column - b.column);
    code.mark(problems);
    list.show(problems);
    host.validation = validation.value;
    replay.load(findMessages(text));
  }

  function showChoices() {
    const labelOf = (one) => (drafts.isEdited(one) ? `${one} (edited)` : one);
    choice.replaceChildren(...drafts.titles.map((one) => new Option(labelOf(one), one)));
    choice.value = title;
    const isShared = drafts.originalOf(title) === undefined;
    reset.textContent = isShared ? 'Discard' : 'Reset';
    reset.ariaDisabled = !isShared && !drafts.isEdited(title);
  }

  function edited(text) {
    drafts.save(title, text);
    notice.textContent = drafts.isUnsaved ? UNSAVED : '';
    showChoices();
    clearTimeout(timer);
    timer = setTimeout(render, TYPING_PAUSE_MS);
  }

  function open(wanted) {
    title = drafts.titles.includes(wanted) ? wanted : drafts.titles[0];
    drafts.set('open', title);
    notice.textContent = '';
    code.load(drafts.textOf(title));
    showChoices();
    render();
  }

  function resetOrDiscard() {
    if (drafts.isEdited(title)) return code.replace(drafts.originalOf(title));
    if (drafts.originalOf(title) !== undefined || !confirm(`Discard "${title}" with your edits to it?`)) return;
    drafts.save(title, undefined);
    open();
  }

  async function share() {
    const { href } = new URL(SHARED + (await pack({ text: code.text, validation: validation.value })), location);
    const field = element('input', { value: href, readOnly: true, ariaLabel: 'Link', onfocus: () => field.select() });
    try {
      await navigator.clipboard.writeText(href);
      notice.replaceChildren('Link copied', field);
    } catch {
      notice.replaceChildren('Copy this link', field);
      field.focus();
    }
  }

  async function openShared(packed) {
    try {
      const shared = await unpack(packed);
      if (LEVELS.includes(shared.validation)) validation.value = shared.validation;
      open(drafts.add(shared.text));
    } catch {
      notice.textContent = 'That link is damaged or cut short, so it was not opened.';
    }
  }

  // Only what goes wrong later, in use, is news.
  host.addEventListener('a2ui-error', (event) => {
    event.preventDefault();
    const { severity, code, message, line } = event.detail;
    if (severity !== 'error' || line || problems.some((known) => known.message === message)) return;
    problems.push({ severity, code, message });
    list.show(problems);
  });
  validation.value = LEVELS.find((level) => level === drafts.get('validation')) ?? 'standard';
  open(drafts.get('open'));
  return { open, openShared };
}
