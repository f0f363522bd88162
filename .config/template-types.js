const entry = (name, type, description) => `${description ? `  /** ${description} */\n` : ''}  '${name}'?: ${type};`;

/** The interface of what a template may put on an element. `listenerName` gives the framework's name for an event. */
function propsOf({ name: type, members, attributes, events }, listenerName) {
  const properties = members.filter(({ kind, readonly }) => kind === 'field' && !readonly);
  const attributesOnly = attributes.filter(({ name }) => !properties.some((property) => property.name === name));
  const entries = [
    ...properties.map(({ name, description }) => entry(name, `${type}['${name}']`, description)),
    ...attributesOnly.map(({ name, type, description }) => entry(name, type.text, description)),
    ...events.map(({ name, description }) =>
      entry(listenerName(name), `(event: HTMLElementEventMap['${name}']) => void`, description),
    ),
  ];
  return `interface ${type}Props {\n${entries.join('\n')}\n}`;
}

const vueListener = (name) => `on-${name}`.replace(/-(\w)/g, (_, letter) => letter.toUpperCase());

/** Declarations that type the elements of a manifest in the templates of each framework. */
export function templateTypes({ modules }) {
  const each = (write) => modules.map(({ declarations: [element], path }) => write(element, path)).join('\n');
  const imports = each(({ name }, path) => `import type { ${name} } from '${path.replace('dist', '.')}';`);

  return {
    vue: `import type { HTMLAttributes, PublicProps } from 'vue';
${imports}

${each((element) => propsOf(element, vueListener))}

declare module 'vue' {
  interface GlobalComponents {
${each(({ name, tagName }) => `    '${tagName}': new () => ${name} & { $props: ${name}Props & HTMLAttributes & PublicProps };`)}
  }
}
`,
    react: `import type { DetailedHTMLProps, HTMLAttributes } from 'react';
${imports}

${each((element) => propsOf(element, (name) => `on${name}`))}

declare module 'react' {
  namespace JSX {
    interface IntrinsicElements {
${each(({ name, tagName }) => `      '${tagName}': ${name}Props & DetailedHTMLProps<HTMLAttributes<${name}>, ${name}>;`)}
    }
  }
}
`,
  };
}
