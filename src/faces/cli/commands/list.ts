import { OPERATIONS } from '../../../operations/list.ts';
import { isOfferedBy, type Operation } from '../../../operations/operation.ts';
import { commandFor } from '../command-for.ts';
import type { Command } from '../define.ts';
import { BACKUP } from './backup.ts';
import { CHANNELS } from './channels.ts';
import { compareCommand } from './compare.ts';
import { feedsCommand } from './feeds.ts';
import { ITEMS } from './items.ts';
import { LOOK } from './look.ts';
import { needsCommand } from './needs.ts';
import { SERVE } from './serve.ts';
import { SET_UP } from './set-up.ts';
import { SOURCES } from './sources.ts';
import { STOCK } from './stock.ts';
import { TOKENS } from './tokens.ts';

/** In the order of the help. */
const written: Command[] = [
  ...SET_UP,
  ...STOCK,
  ...ITEMS,
  ...CHANNELS,
  needsCommand,
  ...LOOK,
  feedsCommand,
  compareCommand,
  ...SOURCES,
  ...BACKUP,
  ...SERVE,
  ...TOKENS,
];

const covered = new Set(written.flatMap(({ name, covers = [] }) => [name, ...covers]));

/** An operation for which nothing is written here gets its command from its definition alone. */
export const COMMANDS: Command[] = [
  ...written,
  ...Object.values<Operation>(OPERATIONS)
    .filter(({ definition }) => isOfferedBy('cli', definition) && !covered.has(definition.name))
    .map((operation) => commandFor(operation)),
];
