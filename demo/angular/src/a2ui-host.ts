import { Directive, ElementRef, inject, Input } from '@angular/core';
import type { A2uiHost } from 'a2ui-host';

/** Angular checks the inputs of a directive, but not the properties of a custom element. Add those that you bind. */
@Directive({ selector: 'a2ui-host' })
export class TypedA2uiHost {
  private readonly host = inject<ElementRef<A2uiHost>>(ElementRef).nativeElement;

  @Input() set messages(messages: A2uiHost['messages']) {
    this.host.messages = messages;
  }
}
