import { basicCatalog } from 'a2ui-host';
import { DEMO_CATALOG } from '../agent/conversations/rating.js';
import { Rating } from './rating.js';

export const catalogs = [basicCatalog, basicCatalog.extend({ id: DEMO_CATALOG, components: [Rating] })];
