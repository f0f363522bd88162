import { journey } from './journey.js';
import { basket } from './basket.js';
import { cottage } from './cottage.js';
import { expense } from './expense.js';
import { invoices } from './invoices.js';
import { longList } from './long-list.js';
import { modelOutput } from './model-output.js';
import { notes } from './notes.js';
import { revenue } from './revenue.js';
import { review } from './review.js';
import { settings } from './settings.js';
import { signUp } from './sign-up.js';

/** JSON with a line for each component and for each key of the data. */
function print(value, depth = 0) {
  if (depth === 3 || !value || typeof value !== 'object') return JSON.stringify(value);
  const isList = Array.isArray(value);
  const lines = Object.entries(value).map(([key, item]) => (isList ? '' : `"${key}": `) + print(item, depth + 1));
  const indent = `\n${'  '.repeat(depth)}`;
  return `${isList ? '[' : '{'}${indent}  ${lines.join(`,${indent}  `)}${indent}${isList ? ']' : '}'}`;
}

/** Each has a `title`, a line `about` it, and its `source` text. */
export const examples = [
  cottage,
  basket,
  signUp,
  revenue,
  invoices,
  expense,
  journey,
  settings,
  review,
  notes,
  longList,
  modelOutput,
].map(({ messages, ...example }) => ({ source: messages?.map((message) => print(message)).join('\n'), ...example }));
