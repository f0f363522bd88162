/**
 * The shapes that the protocol fixes whatever the catalog: envelopes, actions, checks, calls and templates. They
 * stop where a catalog's own description takes over, so no validator walks a `oneOf` of components or functions.
 */

const [string, number, boolean, object, any] = [
  ...['string', 'number', 'boolean', 'object'].map((type) => ({ type })),
  {},
];
const list = (items, minItems) => ({ type: 'array', ...(items && { items }), ...(minItems && { minItems }) });
const open = (properties, ...required) => ({ type: 'object', properties, required });
const closed = (...shape) => ({ ...open(...shape), additionalProperties: false });
const onSurface = (properties, ...required) => closed({ surfaceId: string, ...properties }, 'surfaceId', ...required);

const color = { type: 'string', pattern: '^#[0-9a-fA-F]{6}$' };
const identity = { iconUrl: string, agentDisplayName: string };
const components = list(undefined, 1);
const event = (fields) => closed({ name: string, context: object, ...fields }, 'name');
const action = (fields, spellings) => closed({ event: event(fields), functionCall: object, ...spellings });

const v0_9 = {
  createSurface: onSurface({ catalogId: string, theme: object, sendDataModel: boolean }, 'catalogId'),
  updateComponents: onSurface({ components }, 'components'),
  updateDataModel: onSurface({ path: string, value: any }),
  deleteSurface: onSurface({}),
  theme: open({ primaryColor: color, ...identity }),
  action: action({}),
  check: closed({ condition: { type: ['boolean', 'object'] }, message: string }, 'condition', 'message'),
  call: closed({ call: string, args: object, returnType: string }, 'call'),
  template: closed({ componentId: string, path: string }, 'componentId', 'path'),
};

const inline = { catalogId: string, sendDataModel: boolean, components, dataModel: object };
const metadata = closed({
  extensions: { type: 'object', propertyNames: { pattern: String.raw`^[\p{XID_Start}_]\p{XID_Continue}*$` } },
});
const failure = closed({ code: string, message: string }, 'code', 'message');
const wantsResponse = { wantResponse: boolean, responsePath: string };
const userMessage = { userMessage: { type: ['string', 'object'] } };

const v1 = {
  draftCreateSurface: onSurface({ ...inline, surfaceProperties: object }, 'catalogId'),
  surfaceProperties: open(identity),
  draftAction: action(wantsResponse),
  draftCall: closed({ call: string, args: object }, 'call'),
  callFunction: open({ functionCallId: string, wantResponse: boolean, callFunction: object }, 'functionCallId'),
  actionResponse: open({ actionId: string, actionResponse: closed({ value: any, error: failure }) }, 'actionId'),

  createSurface: onSurface({ ...inline, metadata }),
  updateDataModel: onSurface({ path: string, value: any }, 'value'),
  metadata,
  action: action(userMessage, { '@action': event(userMessage), '@functionCall': object }),
  check: closed({ condition: { type: ['boolean', 'object'] }, message: string }, 'condition'),
  call: closed({ call: string, '@call': string, args: object, catalogId: string }),
  callRendererFunction: closed(
    { surfaceId: string, functionCallId: string, callFunction: open({ catalogId: string }, 'catalogId') },
    'functionCallId',
    'callFunction',
  ),
  agentFunctionResponse: closed({ functionCallId: string, value: any, error: failure }, 'functionCallId'),
};

const literals = { literalString: string, literalNumber: number, literalBoolean: boolean };
const bound = (name, type = literals[name]) => closed({ [name]: type, path: string });
const scalars = { key: string, valueString: string, valueNumber: number, valueBoolean: boolean };

const v0_8 = {
  beginRendering: onSurface({ catalogId: string, root: string, styles: object }, 'root'),
  styles: closed({ font: string, primaryColor: color }),
  surfaceUpdate: onSurface({ components }, 'components'),
  dataModelUpdate: onSurface({ path: string, contents: list() }, 'contents'),
  entry: closed({ ...scalars, valueMap: list() }, 'key'),
  component: closed({ id: string, weight: number, component: object }, 'id', 'component'),
  text: bound('literalString'),
  count: bound('literalNumber'),
  flag: bound('literalBoolean'),
  scalar: closed({ ...literals, path: string }),
  strings: bound('literalArray', list(string)),
  children: closed({
    explicitList: list(string),
    template: closed({ componentId: string, dataBinding: string }, 'componentId', 'dataBinding'),
  }),
  action: closed(
    {
      name: string,
      context: list(closed({ key: string, value: any }, 'key', 'value')),
    },
    'name',
  ),
};

export const dialects = { 'v0-8': v0_8, 'v0-9': v0_9, v1 };
