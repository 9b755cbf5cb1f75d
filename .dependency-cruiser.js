// Data flows one way: each folder imports only from those before it.
const order =
  'base stats tables importers model analysis wording charts kinds document evaluation load export site cli'.split(' ');
const portable = order.slice(0, order.indexOf('evaluation') + 1);
const inside = (folders) => `^src/(${folders.join('|')})/`;

export default {
  forbidden: [
    ...order.slice(0, -1).map((folder, index) => ({
      name: `${folder}-imports-only-from-above`,
      severity: 'error',
      from: { path: inside([folder]) },
      to: { path: inside(order.slice(index + 1)) },
    })),
    {
      name: 'runs-in-the-browser',
      severity: 'error',
      from: { path: inside(portable) },
      to: { dependencyTypes: ['core'] },
    },
    {
      name: 'only-site-knows-astro',
      severity: 'error',
      from: { path: '^src/', pathNot: '^src/site/' },
      to: { path: 'node_modules/(astro|@astrojs|vite)/' },
    },
    {
      name: 'source-stands-alone',
      severity: 'error',
      from: { path: '^src/' },
      to: { path: '^(content|data|tests|bench|scripts)/' },
    },
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
