const entry = (name, type, description) => `${description ? `  /** ${description} */\n` : ''}  '${name}'?: ${type};`;

/** Declarations that type an element of the manifest in the templates of each framework. */
export function templateTypes({ name: type, tagName, members, attributes, events }) {
  const properties = members.filter(({ kind, readonly }) => kind === 'field' && !readonly);
  const attributesOnly = attributes.filter(({ name }) => !properties.some((property) => property.name === name));

  const props = (listenerName) =>
    [
      ...properties.map(({ name, description }) => entry(name, `${type}['${name}']`, description)),
      ...attributesOnly.map(({ name, description }) => entry(name, 'string', description)),
      ...events.map(({ name, description }) =>
        entry(listenerName(name), `(event: HTMLElementEventMap['${name}']) => void`, description),
      ),
    ].join('\n');

  const imports = `import type { ${type} } from './lib/elements/index.js';`;
  const vueListener = (name) => `on-${name}`.replace(/-(\w)/g, (_, letter) => letter.toUpperCase());

  return {
    vue: `import type { HTMLAttributes, PublicProps } from 'vue';
${imports}

interface Props {
${props(vueListener)}
}

declare module 'vue' {
  interface GlobalComponents {
    '${tagName}': new () => ${type} & { $props: Props & HTMLAttributes & PublicProps };
  }
}
`,
    react: `import type { DetailedHTMLProps, HTMLAttributes } from 'react';
${imports}

interface Props {
${props((name) => `on${name}`)}
}

declare module 'react' {
  namespace JSX {
    interface IntrinsicElements {
      '${tagName}': Props & DetailedHTMLProps<HTMLAttributes<${type}>, ${type}>;
    }
  }
}
`,
  };
}
