import { resolve } from 'node:path';
import * as z from 'zod';
import { section } from '../../schemas/setting-values.ts';
import type { Kind } from '../kind.ts';
import { folderDestination } from './destination.ts';
import { rules } from './rules.ts';

const settings = section({
  type: z.literal('folder'),
  path: z.string('expected the path of a folder.').min(1),
});

export const folder: Kind<z.output<typeof settings>, string> = {
  settings,
  rules,
  placeOf: ({ path }) => `the folder ${path}`,
  open: ({ path }, { dir }) => folderDestination(resolve(dir, path)),
  describe: (file) => [{ text: file.trimEnd() }],
  login: null,
  runsOnAws: { whyNot: 'a function keeps no files' },
};
