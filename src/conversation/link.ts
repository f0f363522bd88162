import { Fault } from '../shared/fault.js';
import type { Delivery } from '../store/apply.js';
import type { Item } from '../stream/items.js';
import { itemsOf, Reader } from '../stream/reader.js';
import type { Link, TurnLink } from '../transport/transport.js';
import type { Connection } from './connection.js';
import type { Request } from './request.js';

/** The link through which a transport reaches the host. `requestOf` says which request it speaks for now, if any. */
export function linkOf(connection: Connection, requestOf: () => Request | undefined): Link {
  const { target, agent, stream, saved } = connection;
  const { events, settings } = target.store.state;
  const take = (items: Item[], delivery?: Delivery) => connection.take(items, delivery, requestOf());
  const heard = () => connection.heard(requestOf());
  const link: Link = {
    url: target.url,
    stream,
    saved,
    take,
    heard,
    get actionUrl() {
      return connection.target.actionUrl;
    },
    get model() {
      return target.model();
    },
    get signal() {
      return connection.signalFor(requestOf());
    },
    get limits() {
      return settings.limits;
    },
    get catalogs() {
      return settings.catalogs;
    },
    get options() {
      return { allowAction: settings.allowAction, ...target.options() };
    },
    async fetch(url, init) {
      const request = requestOf();
      const response = await target.fetch(url, { signal: link.signal, ...init });
      request?.heard();
      return response;
    },
    metadata: () => events.metadata(agent),
    receive: (input, delivery) => void take(itemsOf(input, settings), delivery),
    text: (text) => void take([{ type: 'prose', text }]),
    consume(source, delivery) {
      const request = requestOf();
      return new Reader({
        limits: settings.limits,
        signal: link.signal,
        heard: () => connection.heard(request),
        take: (items) => connection.take(items, delivery, request),
        report(fault) {
          events.report(fault, { agent });
          if (request) request.fault = fault;
        },
      }).read(source);
    },
    status: (status) => connection.reportStatus(status, requestOf()),
    report: (message, severity) => events.report(new Fault('TRANSPORT_ERROR', message), { agent }, severity),
  };
  return link;
}

export function turnLinkOf(connection: Connection, request: Request): TurnLink {
  const { id, input, outgoing } = request.turn;
  const more = {
    turnId: input && id,
    messagesToKeep: outgoing?.action ? [outgoing.action.message] : (outgoing?.messages ?? []),
    onStop: (tell: () => void) => request.onStop(tell),
    hasContent: () => request.hasContent,
  };
  return Object.assign(
    linkOf(connection, () => request),
    more,
  );
}
