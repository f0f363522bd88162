/** A store in Node, with the little that a page would do to it: read what shows, type, and press a button. */
import { resolve } from '../../../dist/lib/src/catalog/expression.js';
import { Store } from '../../../dist/lib/src/index.js';
import { perform } from '../../../dist/lib/src/surface/actions.js';
import { Evaluation } from '../../../dist/lib/src/surface/evaluation.js';
import { Rows } from '../../../dist/lib/src/model/scope.js';

export class Session {
  diagnostics = [];
  /** The details of `a2ui-message`. */
  outgoing = [];
  prose = '';
  opened = [];

  constructor({ locale = 'en-US', ...options } = {}) {
    this.host = { locale, activated: true, emit: () => true, openUrl: (url) => this.opened.push(url) };
    this.store = new Store(options);
    this.store.on('error', (diagnostic) => void this.diagnostics.push(diagnostic));
    this.store.on('message', (detail) => void this.outgoing.push(detail));
    this.store.on('text', ({ text }) => void (this.prose += text));
  }

  get errors() {
    return this.diagnostics.filter(({ severity }) => severity === 'error');
  }

  /** Each diagnostic as `severity CODE`. */
  get faults() {
    return this.diagnostics.map(({ severity, code }) => `${severity} ${code}`);
  }

  get sent() {
    return this.outgoing.map(({ message }) => message);
  }

  receive(...inputs) {
    for (const input of inputs) this.store.receive(input);
    this.store.state.queue.flush();
    return this;
  }

  async consume(chunks) {
    await this.store.consume(
      (async function* () {
        yield* chunks;
      })(),
    );
    return this.receive();
  }

  surface(id = 's') {
    return this.store.state.surfaces.get(id);
  }

  data(id = 's') {
    return this.store.getDataModel(id);
  }

  ids(id = 's') {
    return [...(this.surface(id)?.entries.keys() ?? [])];
  }

  evaluation(caller, id, surface = this.surface(), scope = surface.scope) {
    return new Evaluation(surface, scope, caller, id, this.host);
  }

  /** One component as it would show now, previews included, with its children. */
  show(id, surface = this.surface(), scope = surface.scope, above = []) {
    const component = surface.lookup(id)?.component;
    if (!component || above.includes(id)) return undefined;
    const evaluation = this.evaluation('binding', id, surface, scope);
    const children = component.links.flatMap((link) => {
      const child = (childId, inner) => this.show(childId, surface, inner, [...above, id]) ?? [];
      if (!link.path) return link.ids.flatMap((childId) => child(childId, scope));
      const rows = new Rows(scope, link.path, link.overMaps);
      return Array.from({ length: rows.count }, (_, i) => child(link.ids[0], rows.row(rows.keyAt(i)))).flat();
    });
    return {
      id,
      type: component.definition.name,
      props: resolve(component.props, evaluation),
      accessibility: resolve(component.accessibility, evaluation),
      failures: component.checks?.(this.evaluation('check', id, surface, scope)) ?? [],
      children,
    };
  }

  /** Each surface's tree from its root. */
  render() {
    return [...this.store.state.surfaces.values()].map((surface) => this.show(surface.settings.root, surface));
  }

  /** All that two stores must share to count as being in the same state. */
  get state() {
    const { store } = this;
    return { snapshot: store.snapshot(), data: store.surfaceIds.map((id) => this.data(id)), trees: this.render() };
  }

  press(id, surface = this.surface(), scope = surface.scope) {
    const action = surface.entries.get(id).component.actions.get('action');
    perform(action, this.evaluation('action', id, surface, scope), surface.revision);
    return this;
  }

  type(keys, value, { secret = false } = {}) {
    const { model } = this.surface();
    model.edit(keys, value, model.root, secret);
    return this;
  }
}

/** Resolves once every promise that can settle has. */
export const settled = () => new Promise((resolve) => setImmediate(resolve));
