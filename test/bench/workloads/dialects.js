/** Rewrites the v0.9 messages of `cards` for each version of the protocol. */

const literal = (value) => (typeof value === 'number' ? { literalNumber: value } : { literalString: value });

function componentInV0_8({ id, component, text, variant, children, align, action, child }) {
  const context = Object.entries(action?.event.context ?? {}).map(([key, value]) => ({ key, value: literal(value) }));
  const props = {
    child,
    text: text && literal(text),
    usageHint: variant,
    children: children && { explicitList: children },
    alignment: align,
    action: action && { name: action.event.name, context },
  };
  return { id, component: { [component]: Object.fromEntries(Object.entries(props).filter(([, value]) => value)) } };
}

const inV0_8 = ([, { updateComponents: body }]) => [
  { surfaceUpdate: { surfaceId: body.surfaceId, components: body.components.map(componentInV0_8) } },
  { beginRendering: { surfaceId: body.surfaceId, root: 'root' } },
];

/** From 1.0 on, a heading is Markdown rather than a variant. */
const componentInV1 = ({ variant, ...component }) =>
  variant === 'h3' ? { ...component, text: `### ${component.text}` } : { ...component, ...(variant && { variant }) };

const inV1 =
  (version) =>
  ([, { updateComponents: body }]) => [
    { version, createSurface: { ...body, catalogId: 'basic', components: body.components.map(componentInV1) } },
  ];

export const DIALECTS = {
  'v0.8': inV0_8,
  'v0.9': (messages) => messages,
  'v0.9.1': (messages) => messages.map((message) => ({ ...message, version: 'v0.9.1' })),
  'v1.0': inV1('v1.0'),
  '1.0': inV1('1.0'),
};
