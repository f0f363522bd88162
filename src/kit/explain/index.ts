/** Answers "why is nothing showing?" for the surfaces of a store, from their present state. */
import { Compiler } from '../../catalog/compiler.js';
import { type Diagnostic, type Fault } from '../../shared/fault.js';
import { toPlain } from '../../shared/json.js';
import type { State } from '../../surface/state.js';
import type { Surface } from '../../surface/surface.js';
import { explainBindings } from './bindings.js';
import type { Finding } from './finding.js';
import { didYouMean, nearest } from './nearest.js';
import { explainTree, type Tree, treeOf } from './tree.js';

/** Finds more that is wrong with a surface, such as what only a page can know. */
export type Inspection = (surface: Surface, tree: Tree) => Finding[];

/** What is wrong with one surface as it is now. */
export function explainSurface(surface: Surface, inspect?: Inspection): Finding[] {
  const tree = treeOf(surface);
  const findings = [
    ...explainTree(surface, tree),
    ...(tree.top === undefined ? [] : explainBindings(surface, tree.top)),
    ...(inspect?.(surface, tree) ?? []),
  ];
  return withoutRepeats(findings).map((finding) => ({ ...finding, surfaceId: surface.id }));
}

/** The same for the given surfaces, together with the errors that are likely to have left them so. */
export function explainSurfaces(state: State, surfaces: readonly Surface[], inspect?: Inspection): Finding[] {
  const findings = surfaces.flatMap((surface) => {
    const own = [...componentErrors(surface), ...explainSurface(surface, inspect)];
    return [...messageErrors(surface, own.length > 0), ...own];
  });
  return withoutRepeats([...otherErrors(state, !surfaces.length || findings.length > 0), ...findings]);
}

/** A finding as it is handed out. An agent may have echoed a secret anywhere, even as an id. */
export function toDiagnostic({ severity, code, line, column, ...texts }: Finding, { typed }: State): Diagnostic {
  return toPlain({ severity, code, ...typed.withoutSecrets(texts), line, column, mention: undefined });
}

const withoutRepeats = (findings: readonly Finding[]): Finding[] => [
  ...new Map(findings.map((finding) => [`${finding.surfaceId} ${finding.message}`, finding])).values(),
];

/** The components that were refused, or that were taken with an error and so lack some part. */
function componentErrors(surface: Surface): Finding[] {
  const { id: surfaceId, entries, refused, state } = surface;
  const { parents } = treeOf(surface);
  const isWhole = parents.size > 0 && [...parents.keys()].every((id) => entries.has(id));
  const findingOf = (componentId: string, { code, message }: Fault): Finding => {
    const told = state.events.errors.findLast(({ diagnostic }) => diagnostic.message === message)?.diagnostic;
    return { ...told, severity: 'error', code, message, surfaceId, componentId };
  };
  const findings = [...refused].flatMap(([id, fault]) => (isWhole && !parents.has(id) ? [] : findingOf(id, fault)));
  for (const id of parents.keys()) for (const fault of faultsIn(id, surface)) findings.push(findingOf(id, fault));
  return findings;
}

function faultsIn(id: string, { entries, state }: Surface): Fault[] {
  const entry = entries.get(id);
  if (!entry) return [];
  const compiler = new Compiler(state.settings, entry.dialect.syntax);
  compiler.catalog = entry.catalog;
  try {
    entry.dialect.component(entry.raw, compiler);
  } catch {
    // The page's settings have changed since it was taken, and it shows all the same.
  }
  return compiler.notes.filter(({ severity }) => severity === 'error').map(({ fault }) => fault);
}

/** The errors since a surface's last message. Where something is amiss, also those that cost it an earlier one. */
function messageErrors(surface: Surface, isAmiss: boolean): Finding[] {
  return surface.state.events.errors.flatMap(({ diagnostic, revision }) => {
    if (diagnostic.surfaceId !== surface.id || revision === undefined) return [];
    const isOfMessage = diagnostic.path !== undefined && !/^\/components\/\d/.test(diagnostic.path);
    return revision === surface.revision || (isAmiss && isOfMessage) ? diagnostic : [];
  });
}

/** The errors of surfaces that never came about. Where something is amiss, also those of no surface, as a wire's. */
function otherErrors({ events, surfaces, absent }: State, isAmiss: boolean): Finding[] {
  return events.errors.flatMap(({ diagnostic }) => {
    const { surfaceId, code, message } = diagnostic;
    if (surfaceId === undefined) return isAmiss ? diagnostic : [];
    if (surfaces.has(surfaceId) || (absent.get(surfaceId)?.deleted && code !== 'SURFACE_DELETED')) return [];
    if (code === 'SURFACE_DELETED') return isAmiss ? diagnostic : [];
    const meant = code === 'SURFACE_NOT_FOUND' ? nearest(surfaceId, surfaces.keys()) : undefined;
    return { ...diagnostic, message: message + didYouMean(meant) };
  });
}
