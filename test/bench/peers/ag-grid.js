import { ClientSideRowModelModule, createGrid, ModuleRegistry } from 'ag-grid-community';
import { follow } from './one-component.js';

ModuleRegistry.registerModules([ClientSideRowModelModule]);

const numbers = (options) => new Intl.NumberFormat('en', options).format;
const dates = new Intl.DateTimeFormat('en', { dateStyle: 'medium', timeZone: 'UTC' });

const WRITERS = {
  number: () => numbers(),
  currency: (currency) => numbers({ style: 'currency', currency }),
  date: () => (value) => dates.format(new Date(value)),
};

function columnDef({ key, label, format, currency }) {
  const write = WRITERS[format]?.(currency);
  return { field: key, headerName: label, flex: 1, ...(write && { valueFormatter: ({ value }) => write(value) }) };
}

/** A grid with our Table's size and formats, and only the module that it needs. Row ids let it patch a resend. */
export const mount = (container) =>
  follow(container, (box, { columns }, rowData) => {
    box.style.height = '480px';
    const options = { columnDefs: columns.map(columnDef), rowData, getRowId: ({ data }) => data.id };
    const grid = createGrid(box, { ...options, rowHeight: 38, headerHeight: 38, animateRows: false });
    return { update: (rows) => grid.setGridOption('rowData', rows), destroy: () => grid.destroy() };
  });
