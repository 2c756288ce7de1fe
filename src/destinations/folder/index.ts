import { resolve } from 'node:path';
import * as z from 'zod';
import { section } from '../../schemas/setting-values.ts';
import { articleSettings } from '../articles/naming.ts';
import { type ArticlePayload, describeArticle } from '../articles/parcel.ts';
import type { Kind } from '../kind.ts';
import { folderDestination } from './destination.ts';
import { rules } from './rules.ts';

const settings = section({
  type: z.literal('folder'),
  path: z.string('expected the path of a folder.').min(1),
  ...articleSettings,
});

export const folder: Kind<z.output<typeof settings>, ArticlePayload> = {
  settings,
  rules,
  placeOf: ({ path }) => `the folder ${path}`,
  open: (target, parts) => folderDestination(resolve(parts.dir, target.path), target, parts),
  describe: describeArticle,
  login: null,
  runsOnAws: { whyNot: 'a function keeps no files' },
};
