import type { Uploader } from '../../base/element.js';
import { type FileReference, store } from './files.js';

/** One file on its way into the field's value. */
export interface Transfer {
  readonly file: File;
  readonly aborter: AbortController;
  /** The share that is done, if the page's `upload` tells. */
  progress?: number;
  result?: FileReference;
  failure?: { readonly error: unknown };
}

/** The uploads of one field. They outlive its element, which `If` or a long list may take away meanwhile. */
export class Transfers {
  all: Transfer[] = [];
  /** Why the files that were last offered were not taken. */
  refusals: string[] = [];
  /** The value has changed, and the field's action has not gone out for that yet. */
  owesAction = false;
  /** A button has had to wait for the uploads that are under way. */
  hasHeldUp = false;
  /** Set by the element that shows them. */
  changed = (): void => {};

  get isPending(): boolean {
    return this.all.some(({ failure }) => !failure);
  }

  start(file: File, upload: Uploader | undefined): void {
    const transfer: Transfer = { file, aborter: new AbortController() };
    const update = (change: Partial<Transfer>) => {
      Object.assign(transfer, change);
      if (this.all.includes(transfer)) this.changed();
    };
    const onProgress = (share: number) =>
      Number.isFinite(share) && update({ progress: Math.max(0, Math.min(share, 1)) });
    this.all.push(transfer);
    store(file, upload, { signal: transfer.aborter.signal, onProgress }).then(
      (result) => update({ result }),
      (error: unknown) => update({ failure: { error } }),
    );
  }

  cancel(transfers = this.all): void {
    this.all = this.all.filter((transfer) => !transfers.includes(transfer));
    for (const { aborter } of transfers) aborter.abort();
  }

  /** Takes out the files that have arrived. */
  takeResults(): FileReference[] {
    const results = this.all.flatMap(({ result }) => result ?? []);
    this.all = this.all.filter(({ result }) => !result);
    return results;
  }
}
