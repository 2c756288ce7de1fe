import { globSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';

/** Innermost first. A folder may import from itself and from earlier rows, never from its own row or a later one. */
const LAYERS = [
  ['src/domain', 'statemachines'],
  ['src/net'],
  ['src/schemas'],
  ['src/store', 'src/destinations', 'src/sources'],
  ['src/intake', 'src/media', 'src/notifiers'],
  ['src/settings'],
  ['src/runtime'],
  ['src/steps'],
  ['src/operations'],
  ['src/keeper'],
  ['src/hosts/local', 'src/hosts/aws'],
  ['src/faces/web', 'src/faces/mcp', 'infra'],
  ['src/faces/cli', 'functions'],
];

/** The domain does no I/O, so it gets only these. */
const PURE_PACKAGES = [
  'node:crypto',
  'temporal-polyfill',
  'rrule-temporal',
  'fastest-levenshtein',
  'normalize-url',
  'unicode-segmenter/grapheme',
];

const FOLDERS = LAYERS.flat();
const folderOf = (path: string) => FOLDERS.find((folder) => path.startsWith(`${folder}/`));
const depthOf = (folder = '') => LAYERS.findIndex((layer) => layer.includes(folder));

function fault(file: string, specifier: string): string | undefined {
  const from = folderOf(file);
  if (!from) return 'is in a folder that has no layer';
  if (!specifier.startsWith('.')) {
    return from === 'src/domain' && !PURE_PACKAGES.includes(specifier) ? 'must stay pure' : undefined;
  }
  // The checkout's own CDK app is not shipped, and builds what it deploys.
  if (file === 'infra/app.ts' && specifier.startsWith('../dev/scripts/')) return undefined;
  const to = folderOf(join(dirname(file), specifier).replaceAll(sep, '/'));
  return to === from || (to && depthOf(to) < depthOf(from)) ? undefined : 'points outward';
}

const files = globSync('{src,functions,infra}/**/*.ts').map((file) => file.replaceAll(sep, '/'));
const faults = files.flatMap((file) =>
  [...readFileSync(file, 'utf8').matchAll(/(?:\bfrom |\bimport[ (])'([^']+)'/g)].flatMap(
    ([, specifier = '']) => {
      const why = fault(file, specifier);
      return why ? [`${file} ${why}: it imports ${specifier}`] : [];
    },
  ),
);
console.log(faults.join('\n') || `Imports point inward in all ${files.length} files.`);
process.exitCode = faults.length > 0 ? 1 : 0;
