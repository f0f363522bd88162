/** The element that draws each extended component, under the component's name. */
export { AlertElement as Alert } from './alert.js';
export { BadgeElement as Badge } from './badge.js';
export { ChartElement as Chart } from './chart.js';
export { DisclosureElement as Disclosure } from './disclosure.js';
export { GridElement as Grid } from './grid.js';
export { IfElement as If } from './if.js';
export { LinkElement as Link } from './link.js';
export { MetricElement as Metric } from './metric.js';
export { OpenableModalElement as Modal } from './modal.js';
export { ProgressElement as Progress } from './progress.js';
export { SelectElement as Select } from './select/select.js';
export { TableElement as Table } from './table/table.js';
export { FileUploadElement as FileUpload } from './upload/file-upload.js';
