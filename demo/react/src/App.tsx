import { useState } from 'react';
import signup from '../../html/signup.json';

export function App() {
  const [messages, setMessages] = useState<object[]>(signup);
  const [members, setMembers] = useState(0);

  function join({ detail: { surfaceId, context } }: HTMLElementEventMap['a2ui-action']) {
    setMembers((count) => count + 1);
    const value = `Welcome, ${context.name ?? 'reader'}.`;
    setMessages((sent) => [...sent, { version: 'v0.9.1', updateDataModel: { surfaceId, path: '/reply', value } }]);
  }

  return (
    <>
      <h1>React</h1>
      <a2ui-host messages={messages} ona2ui-action={join} />
      <p>
        Members: <output>{members}</output>
      </p>
    </>
  );
}
