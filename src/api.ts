/** What every entry exports, with or without a DOM. */
export { basicComponents, type BasicName, type BasicProps } from './catalog/basic/components.js';
export { basicCatalog } from './catalog/basic/index.js';
export {
  Catalog,
  type CatalogOptions,
  type ComponentDefinition,
  defineFunction,
  type FunctionDefinition,
} from './catalog/catalog.js';
export type { Failure } from './catalog/failure.js';
export type { ValidationLevel } from './catalog/compiler.js';
export type { FunctionContext, UrlKind } from './catalog/environment.js';
export type { Props, PropType, Values } from './catalog/prop-type.js';
export { type Slot, t } from './catalog/types.js';
export type { Diagnostic } from './fault.js';
export type { JsonObject } from './json.js';
export { defaultLimits, type Limits } from './limits.js';
export { catalogToJson, catalogToPrompt, type CatalogVersion } from './protocol/catalog-json.js';
export type { Capabilities } from './protocol/outgoing.js';
export type { ActionDetail, MessageDetail, StoreEvents, SurfaceStatus } from './state/peer.js';
export type { StoreOptions } from './state/settings.js';
export { Store } from './state/store.js';
export type {
  ConnectionStatus,
  Delivery,
  Link,
  StreamSource,
  Transport,
  TransportFactory,
  TransportOptions,
  Turn,
} from './transport/transport.js';
