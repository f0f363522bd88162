import { Client } from './client.js';

/**
 * A client whose transport gives `answers` in turn. An answer is a list of steps: prose, a message or a batch to pass on,
 * a promise to wait for, or an error to throw. `requests` and `signals` are those of the turns so far.
 */
export function scripted(t, answers, { serial, ...settings } = {}) {
  const requests = [];
  const signals = [];
  async function send(request, link) {
    requests.push(request);
    signals.push(link.signal);
    for (const step of answers.shift() ?? []) {
      if (step instanceof Error) throw step;
      if (step instanceof Promise) await step;
      else if (typeof step === 'string') link.text(step);
      else link.receive(step);
    }
  }
  return { client: new Client(t, { transport: () => ({ serial, send }), ...settings }), requests, signals };
}
