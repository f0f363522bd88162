import { Directive, ElementRef, inject, Input } from '@angular/core';
import type { A2uiChat, A2uiHost } from 'a2ui-host/chat';

/** Angular checks the inputs of a directive, but not the properties of a custom element. Add those that you bind. */
@Directive({ selector: 'a2ui-host' })
export class TypedA2uiHost {
  private readonly host = inject<ElementRef<A2uiHost>>(ElementRef).nativeElement;

  @Input() set messages(messages: A2uiHost['messages']) {
    this.host.messages = messages;
  }
}

/** The same for the chat, which has a host's properties too. */
@Directive({ selector: 'a2ui-chat' })
export class TypedA2uiChat extends TypedA2uiHost {
  private readonly chat = inject<ElementRef<A2uiChat>>(ElementRef).nativeElement;

  @Input() set suggestions(suggestions: A2uiChat['suggestions']) {
    this.chat.suggestions = suggestions;
  }
}
