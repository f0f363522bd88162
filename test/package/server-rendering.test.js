import assert from 'node:assert/strict';
import { test } from 'node:test';

for (const entry of ['a2ui-host', 'a2ui-host/core']) {
  test(`${entry} can be imported where there is no DOM`, async () => {
    const { Store, basicCatalog } = await import(entry);
    assert.equal(typeof Store, 'function');
    assert.ok(basicCatalog.components.has('Button'));
    // Frameworks tell the server from the browser by these.
    for (const name of ['window', 'document', 'HTMLElement']) assert.equal(name in globalThis, false, name);
  });
}

test('a module that defines a custom component can be imported too', async () => {
  const { catalogs } = await import('../../demo/playground/catalogs.js');
  assert.ok(catalogs.at(-1).components.has('Rating'));
});
