const KEYS = (
  'bogus id component weight text value label url name child children variant align justify fit min max steps ' +
  'placeholder posterUrl validationRegexp listStyle maxSelections filterable checks accessibility action event ' +
  'functionCall context condition message path call args returnType offset catalogId metadata extensions live ' +
  'hidden userMessage wantResponse responsePath svgPath theme surfaceProperties iconUrl primaryColor dataModel ' +
  'sendDataModel @path @call @checks @accessibility @metadata @other @@other literalString literalNumber ' +
  'literalArray valueMap valueString explicitList template usageHint primary toString'
).split(' ');

const WORDS =
  'x /a a/b string boolean any void h1 caption stretch scaleDown scale-down date chips play star polite #12ab34 ' +
  'https://example.com/a 2026-02-28 2026-02-30 10:00 10:00:00Z 2026-02-28T10:00:00Z Text Tabs required @index toString';

const call = (name, args) => ['call', '@call'].map((key) => ({ [key]: name, ...(args && { args }) }));

const VALUES = [
  ...[null, true, false, 0, -1, 1.5, 3, '', [], {}, ['a'], [1], [{}], [null], { a: 1 }, { svgPath: 'M0 0' }],
  ...[{ path: '/a' }, { '@path': '/a' }, { path: 1 }, { '@other': 1 }, [{ path: '/a' }], [{ call: 'nothing' }]],
  ...[{ a: { '@other': 1 } }, { literalString: 'a' }, { componentId: 'a', path: '/a' }, { event: { name: 'a' } }],
  ...call('required', { value: { a: 1 } }),
  ...call('formatNumber', { value: 1 }),
  ...call('@index', { offset: 1 }),
  ...call('@index', { offset: { a: 1 } }),
  ...call('@index'),
  ...WORDS.split(' '),
];

/** Every `[container, key]` under `value`. */
function places(value) {
  if (typeof value !== 'object' || !value) return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...places(value[key])]);
}

/** A copy of `message` with one entry removed, replaced, renamed or added. `donor` lends real parts. */
export function mutate(message, { pick, below }, donor = message) {
  const copy = structuredClone(message);
  const [parent, key] = pick(places(copy)) ?? [copy, 'a'];
  const [source, sourceKey] = pick(places(donor));
  const [name, value] = structuredClone(below(4) ? [pick(KEYS), pick(VALUES)] : [sourceKey, source[sourceKey]]);
  const kind = below(10);
  if (kind < 4) parent[key] = value;
  else if (Array.isArray(parent)) parent.splice(+key, kind % 2, ...(kind < 7 ? [] : [value]));
  else {
    if (kind > 4) parent[name] = kind === 5 ? parent[key] : value;
    if (kind < 6) delete parent[key];
  }
  return copy;
}
