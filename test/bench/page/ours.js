/** Makes any diagnostic of `host` fail the run. */
export function failOnDiagnostics(host) {
  host.addEventListener('a2ui-error', ({ detail }) => reportError(new Error(`${detail.code}: ${detail.message}`)));
}

/** Our built script, with its default settings. */
export async function mount(container) {
  const api = await import('/dist/a2ui-host.js');
  const host = container.appendChild(document.createElement('a2ui-host'));
  failOnDiagnostics(host);
  return { api, host, receive: (messages) => host.receive(messages), complete: () => host.updateComplete };
}

/** The chat, on an agent that never ends its turn: a string is the next piece of its answer to the latest prompt. */
export async function mountChat(container) {
  const api = await import('/dist/a2ui-chat.js');
  const host = container.appendChild(document.createElement('a2ui-chat'));
  failOnDiagnostics(host);
  let turn;
  host.transport = () => ({ send: (_, link) => new Promise(() => (turn = link)) });
  const receive = (batch) => (typeof batch === 'string' ? turn.text(batch) : host.receive(batch));
  return { api, host, receive, complete: () => host.updateComplete };
}
