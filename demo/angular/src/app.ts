import { Component, CUSTOM_ELEMENTS_SCHEMA, signal } from '@angular/core';
import signup from '../../html/signup.json';
import { TypedA2uiHost } from './a2ui-host';

@Component({
  selector: '#app',
  imports: [TypedA2uiHost],
  schemas: [CUSTOM_ELEMENTS_SCHEMA],
  template: `
    <h1>Angular</h1>
    <a2ui-host [messages]="messages()" (a2ui-action)="join($event)" />
    <p>
      Members: <output>{{ members() }}</output>
    </p>
  `,
})
export class App {
  protected readonly messages = signal<object[]>(signup);
  protected readonly members = signal(0);

  protected join({ detail: { surfaceId, context } }: HTMLElementEventMap['a2ui-action']) {
    this.members.update((count) => count + 1);
    const value = `Welcome, ${context['name'] ?? 'reader'}.`;
    this.messages.update((sent) => [
      ...sent,
      { version: 'v0.9.1', updateDataModel: { surfaceId, path: '/reply', value } },
    ]);
  }
}
