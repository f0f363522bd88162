import { catalogs } from './catalogs.js';
import { examples } from './examples/index.js';
import { startReplay } from './replay.js';
import { toSteps } from './steps.js';

const TYPING_PAUSE_MS = 200;

/** Renders the text as it is typed, and returns a function that opens an example. */
export function startEditor(view, inspector) {
  const [choice, validation, source, host] = view.querySelectorAll('select, textarea, a2ui-host');
  let timer;

  function restart() {
    host.reset();
    inspector.clear();
  }

  const replay = startReplay(view.querySelector('.replay'), { restart, apply: (step) => host.receive(step) });

  function render() {
    clearTimeout(timer);
    restart();
    host.setAttribute('validation', validation.value);
    // Whole, so that what shows is the host's own reading of the text.
    host.receive(source.value);
    replay.load(toSteps(source.value));
  }

  function open(example) {
    choice.value = example.title;
    source.value = example.source;
    render();
  }

  host.catalogs = catalogs;
  choice.append(...examples.map(({ title }) => new Option(title)));
  choice.addEventListener('change', () => open(examples[choice.selectedIndex]));
  validation.addEventListener('change', render);
  source.addEventListener('input', () => {
    choice.selectedIndex = -1;
    clearTimeout(timer);
    timer = setTimeout(render, TYPING_PAUSE_MS);
  });
  open(examples[0]);
  return open;
}
