/** Importing this makes the `extended` attribute take effect at once. It must run before the host is defined. */
import * as extended from './extended/index.js';
import { extension } from './host/extension.js';

extension.module = extended.extension;
