import { Connection } from '../../src/conversation/connection.js';
import type { Store } from '../../src/store/store.js';
import type { Agent } from '../../src/surface/parties.js';
import type { HostView } from '../render/host-view.js';
import type { A2uiHost } from './host.js';

/** A URL that does not parse is passed on as it is, for the transport to refuse by name. */
const absolute = (url: string | null): string =>
  url && URL.canParse(url, document.baseURI) ? new URL(url, document.baseURI).href : (url ?? '');

/** Keeps a host connected to the agent that its attributes name. */
export class AgentLink {
  /** Owns the surfaces that arrive now. Each agent gets a new one, so that older surfaces keep answering to theirs. */
  agent: Agent;
  #connection: Connection | undefined;
  #target: { url: string; actionUrl: string; transport: A2uiHost['transport']; store: Store } | undefined;
  #interrupted = false;

  constructor(
    readonly host: A2uiHost,
    readonly view: HostView,
  ) {
    this.agent = { host: view };
  }

  /** Connects as the host is set up now, unless that is how it is connected. `afresh` starts a new conversation. */
  connect(afresh = false): Connection {
    const { host, view } = this;
    const { transport, store } = host;
    const [url, actionUrl] = [absolute(host.src), absolute(host.actionUrl)];
    const old = this.#target;
    // Without a stream, the action URL is all that says who the agent is.
    const same =
      old?.url === url && old.transport === transport && old.store === store && (!!url || old.actionUrl === actionUrl);
    if (same) old.actionUrl = actionUrl;
    if (same && !this.#interrupted && !afresh) return this.#connection!;

    this.#connection?.close();
    if (!same && old && (old.url || old.actionUrl || old.transport)) this.agent = { host: view };
    const target = { url, actionUrl, transport, store };
    this.#target = target;
    const connection = new Connection(store, this.agent, {
      url,
      transport,
      resumed: same && !afresh,
      get actionUrl() {
        return target.actionUrl;
      },
      get options() {
        return host.transportOptions ?? {};
      },
      fetch: (url, init) => (host.fetch ?? fetch)(url, init),
      changed(working) {
        view.working = working;
        view.refresh();
      },
    });
    this.#interrupted = false;
    this.#connection = connection;
    this.agent.channel = connection;
    return connection;
  }

  disconnect(): void {
    if (this.#connection?.close()) this.#interrupted = true;
  }
}
