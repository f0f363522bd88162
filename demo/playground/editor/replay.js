import { element } from '../dom.js';

const STEP_MS = 700;

/** The controls that move through a list of steps. Going back is starting over and applying fewer of them. */
export function createReplay({ restart, apply }) {
  const play = element('button');
  const back = element('button', { ariaLabel: 'Previous step' }, '‹');
  const slider = element('input', { className: 'grow', type: 'range', min: 0, ariaLabel: 'Step' });
  const forward = element('button', { ariaLabel: 'Next step' }, '›');
  const position = element('output', { dir: 'ltr' });
  const controls = [play, back, slider, forward, position];
  let steps = [];
  let applied = 0;
  let timer;

  function goTo(wanted) {
    const count = Math.max(0, Math.min(wanted, steps.length));
    if (count < applied) {
      restart();
      applied = 0;
    }
    while (applied < count) apply(steps[applied++]);
    slider.max = steps.length;
    slider.value = count;
    position.value = `${count} of ${steps.length}`;
    back.ariaDisabled = count === 0;
    forward.ariaDisabled = count === steps.length;
  }

  function pauseAt(count) {
    clearInterval(timer);
    timer = undefined;
    play.textContent = 'Replay';
    goTo(count);
  }

  play.addEventListener('click', () => {
    if (timer) return pauseAt(applied);
    if (applied === steps.length) goTo(0);
    play.textContent = 'Pause';
    timer = setInterval(() => (applied + 1 < steps.length ? goTo : pauseAt)(applied + 1), STEP_MS);
  });
  back.addEventListener('click', () => pauseAt(applied - 1));
  forward.addEventListener('click', () => pauseAt(applied + 1));
  slider.addEventListener('input', () => pauseAt(slider.valueAsNumber));

  return {
    element: element('div', { className: 'toolbar replay', role: 'group', ariaLabel: 'Replay' }, ...controls),

    /** Starts over with other steps, and applies them all. */
    load(next) {
      restart();
      steps = next;
      applied = 0;
      pauseAt(steps.length);
    },
  };
}
