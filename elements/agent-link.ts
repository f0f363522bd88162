import { Line } from '../src/line.js';
import type { Peer } from '../src/state/peer.js';
import type { Store } from '../src/state/store.js';
import type { TransportFactory, TransportOptions } from '../src/transport/transport.js';
import { loadElements } from './basic/index.js';
import type { Stage } from './stage.js';

/** What the link reads from its `<a2ui-host>`. */
export interface AgentSettings {
  readonly src: string | null;
  readonly actionUrl: string | null;
  readonly transport: string | TransportFactory | null;
  readonly transportOptions: TransportOptions | undefined;
  readonly fetch: ((url: string, init?: RequestInit) => Promise<Response>) | undefined;
  readonly store: Store;
}

/** A URL that does not parse is passed on as it is, for the transport to refuse by name. */
const absolute = (url: string | null): string =>
  url && URL.canParse(url, document.baseURI) ? new URL(url, document.baseURI).href : (url ?? '');

/** Keeps a host connected to the agent that its attributes name. */
export class AgentLink {
  /** Owns the surfaces that arrive now. Each agent gets a new one, so that older surfaces keep answering to theirs. */
  peer: Peer;
  #line: Line | undefined;
  #target: { url: string; actionUrl: string; transport: AgentSettings['transport']; store: Store } | undefined;
  #interrupted = false;

  constructor(
    readonly host: AgentSettings,
    readonly stage: Stage,
  ) {
    this.peer = { audience: stage };
  }

  /** Connects as the host is set up now, unless that is how it is connected. `afresh` starts a new conversation. */
  connect(afresh = false): Line {
    const { host, stage } = this;
    const { transport, store } = host;
    const [url, actionUrl] = [absolute(host.src), absolute(host.actionUrl)];
    const old = this.#target;
    // Without a stream, the action URL is all that says who the agent is.
    const same =
      old?.url === url && old.transport === transport && old.store === store && (!!url || old.actionUrl === actionUrl);
    if (same) old.actionUrl = actionUrl;
    if (same && !this.#interrupted && !afresh) return this.#line!;

    this.#line?.close();
    if (!same && old && (old.url || old.actionUrl || old.transport)) this.peer = { audience: stage };
    const target = (this.#target = { url, actionUrl, transport, store });
    const line = new Line(store, this.peer, {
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
      // A failure is reported if the code turns out to be needed.
      expectForms: () => void Promise.allSettled([loadElements(), import('./view/editing.js')]),
      changed(working) {
        stage.working = working;
        stage.refresh();
      },
    });
    this.#interrupted = false;
    return (this.#line = this.peer.outbox = line);
  }

  disconnect(): void {
    if (this.#line?.close()) this.#interrupted = true;
  }
}
