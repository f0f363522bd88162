import { element } from '../dom.js';

const MOST_LISTED = 100;

const count = (number, noun) => (number ? `${number} ${noun}${number === 1 ? '' : 's'}` : []);

/** The list under the code. `goTo` gets the problem whose place was pressed. */
export function createProblems(goTo) {
  const summary = element('h2', { ariaLive: 'polite' });
  const list = element('ol');

  function entryFor(problem) {
    const { severity, message, line, column } = problem;
    const place = line ? element('button', { onclick: () => goTo(problem) }, `${line}:${column}`) : element('span');
    if (line) place.ariaLabel = `Go to the ${severity} at ${line}:${column}`;
    return element('li', { className: severity }, place, element('p', {}, message));
  }

  return {
    element: element('section', { className: 'problems', ariaLabel: 'Problems' }, summary, list),

    show(problems) {
      const errors = problems.filter(({ severity }) => severity === 'error').length;
      const counts = [count(errors, 'error'), count(problems.length - errors, 'warning')].flat();
      const rest = problems.length > MOST_LISTED ? `; the first ${MOST_LISTED} are listed` : '';
      summary.textContent = (counts.join(' and ') || 'No problems') + rest;
      list.replaceChildren(...problems.slice(0, MOST_LISTED).map(entryFor));
    },
  };
}
