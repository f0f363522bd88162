import type { Compiler } from '../catalog/compiler.js';
import type { JsonObject } from '../json.js';

/** The props of the basic components that an edition of the catalog does not have. */
export type Lacks = Readonly<Record<string, readonly string[] | undefined>>;

const unofficial = { List: ['listStyle'], ChoicePicker: ['maxSelections'] };

export const lacksInV0_9: Lacks = {
  ...unofficial,
  Video: ['posterUrl'],
  TextField: ['placeholder'],
  Slider: ['steps'],
};

export const lacksInV1: Lacks = { ...unofficial, TextField: ['validationRegexp'] };

export function reportLacking(lacks: Lacks, name: string, raw: JsonObject, compiler: Compiler): void {
  lacks[name]?.forEach((prop) => {
    if (prop in raw)
      compiler.repair(compiler.fault('is not in this version of the catalog.', prop), 'It is used anyway.');
  });
}
