import { memo } from '../shared/collections.js';
import { badPattern, parseRegex, type RegexNode } from './regex-parser.js';

/**
 * Matches without backtracking, by running all states of an automaton in step, so that time is at most the length
 * of the text times the size of the pattern. A lookaround is one such pass that answers for every position at once.
 */

interface State {
  /** What must hold here. A `char` also consumes. */
  node?: Exclude<RegexNode, { kind: 'repeat' | 'any' }>;
  next: State[];
  /** The last step that reached this state. */
  seen: number;
}

interface Automaton {
  start: State;
  accept: State;
}

const MAX_STATES = 20_000;
const MAX_STEPS = 500_000;
/** The steps of all matches in a tenth of a second, after which only small ones go on. */
const SHARED_STEPS = 1_000_000;
const SMALL_STATES = 1000;
const SMALL_STEPS = 5000;
/** Building an automaton draws on the shared steps too. */
const STEPS_PER_STATE = 5;

const compile = memo((pattern) => {
  const lookarounds = new Map<RegexNode, Automaton>();
  let size = 0;
  const state = (next: State[], node?: State['node']): State => {
    shared.steps -= STEPS_PER_STATE;
    const limit = shared.steps > 0 ? MAX_STATES : SMALL_STATES;
    if (++size > limit) throw badPattern(pattern, `is over the limit of ${limit} states`);
    return { node, next, seen: 0 };
  };
  const automaton = (node: RegexNode, backwards: boolean): Automaton => {
    const accept = state([]);
    return { accept, start: build(node, accept, backwards) };
  };
  const build = (node: RegexNode, next: State, backwards: boolean): State => {
    if (node.kind === 'any') {
      const chain = (nodes: RegexNode[]) =>
        (backwards ? nodes : [...nodes].reverse()).reduce((after, item) => build(item, after, backwards), next);
      return state(node.options.map(chain));
    }
    if (node.kind === 'repeat') {
      let start = next;
      if (node.max === Infinity) {
        start = state([next]);
        start.next.push(build(node.body, start, backwards));
      } else {
        for (let i = node.min; i < node.max; i++) start = state([build(node.body, start, backwards), next]);
      }
      for (let i = 0; i < node.min; i++) start = build(node.body, start, backwards);
      return start;
    }
    if (node.kind === 'look' && !lookarounds.has(node)) lookarounds.set(node, automaton(node.body, !node.behind));
    return state([next], node);
  };
  return { main: automaton(parseRegex(pattern), false), lookarounds };
}, 50);

let clock = 0;
let shared = { until: 0, steps: 0 };

/** Whether `pattern` matches anywhere in `text`. Throws rather than take long. */
export function matches(pattern: string, text: string): boolean {
  if (Date.now() > shared.until) shared = { until: Date.now() + 100, steps: SHARED_STEPS };
  let budget = Math.max(SMALL_STEPS, Math.min(MAX_STEPS, shared.steps));
  const spend = (steps: number) => {
    shared.steps -= steps;
    budget -= steps;
    if (budget >= 0) return;
    shared.until = Date.now() + 100;
    throw badPattern(pattern, `is over the limit of ${MAX_STEPS} steps on a value of ${text.length} characters`);
  };
  const { main, lookarounds } = compile(pattern);
  const answers = new Map<RegexNode, Uint8Array>();
  const test = (expression: RegExp, at: number) => {
    expression.lastIndex = at;
    return expression.test(text);
  };
  const isPair = (at: number) => text.codePointAt(at)! > 0xffff;

  /** Marks each position where a match ends; or, backwards, where one starts. */
  const run = ({ start, accept }: Automaton, backwards: boolean): Uint8Array => {
    spend(text.length);
    const found = new Uint8Array(text.length + 1);
    let active: State[] = [];
    for (let at = backwards ? text.length : 0; at >= 0 && at <= text.length;) {
      const step = ++clock;
      const to = backwards ? at - (isPair(at - 2) ? 2 : 1) : at + (isPair(at) ? 2 : 1);
      const after: State[] = [];
      active.push(start);
      for (let state = active.pop(); state; state = active.pop()) {
        if (state.seen === step) continue;
        state.seen = step;
        spend(1);
        const { node, next } = state;
        if (state === accept) found[at] = 1;
        else if (node?.kind === 'char') {
          if (to >= 0 && test(node.test, Math.min(at, to))) after.push(next[0]!);
        } else if (!node || (node.kind === 'edge' ? test(node.test, at) : !answers.get(node)![at] === node.negated)) {
          active.push(...next);
        }
      }
      active = after;
      at = to;
    }
    return found;
  };

  // An inner lookaround was registered before the one around it, so its answers are there when they are needed.
  for (const [node, automaton] of lookarounds) answers.set(node, run(automaton, node.kind === 'look' && !node.behind));
  return run(main, false).includes(1);
}
