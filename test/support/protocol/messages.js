/** Builds messages for the surface `s`, in any version from v0.9 on. */
export function speak(version) {
  const at = version === '1.0' ? '@' : '';
  const message = (key, payload) => ({ version, [key]: { surfaceId: 's', ...payload } });
  return {
    message,
    create: (payload) => message('createSurface', { catalogId: 'basic', ...payload }),
    update: (...components) => message('updateComponents', { components }),
    write: (path, value) => message('updateDataModel', { path, value }),
    remove: () => message('deleteSurface'),
    bind: (path) => ({ [`${at}path`]: path }),
    call: (name, args, more) => ({ [`${at}call`]: name, args, ...more }),
    at,
  };
}

export const text = (id, value = id, more) => ({ id, component: 'Text', text: value, ...more });
export const column = (id, ...children) => ({ id, component: 'Column', children });
export const button = (id, action, more) => ({ id, component: 'Button', child: 'label', action, ...more });

export const jsonl = (messages) => messages.map((message) => `${JSON.stringify(message)}\n`).join('');
