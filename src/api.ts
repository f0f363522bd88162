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
export type { Failure } from './catalog/checks.js';
export type { ValidationLevel } from './catalog/compiler.js';
export type { FunctionContext, UrlKind } from './catalog/expression.js';
export type { Props, PropType, Values } from './catalog/prop-type.js';
export { type Slot, t } from './catalog/types.js';
export type { FailureReason } from './shared/failure.js';
export type { Diagnostic } from './shared/fault.js';
export type { JsonObject } from './shared/json.js';
export { defaultLimits, type Limits } from './shared/limits.js';
export { catalogToJson, catalogToPrompt, type CatalogVersion } from './protocol/catalog-json.js';
export type { Capabilities } from './protocol/outgoing.js';
export type {
  ActionDetail,
  ConnectionStatus,
  MessageDetail,
  StoreEvents,
  SurfaceStatus,
  Turn,
  TurnError,
  TurnInput,
  TurnPart,
} from './surface/parties.js';
export type { StoreOptions } from './surface/settings.js';
export type { StreamSource } from './stream/bytes.js';
export { Store } from './store/store.js';
export type { Delivery } from './store/apply.js';
export type {
  Link,
  Transport,
  TransportFactory,
  TransportOptions,
  TurnLink,
  TurnRequest,
} from './transport/transport.js';
export type { SavedConversation } from './conversation/saved.js';
