import { linkSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { messageOf } from '../../domain/errors.ts';
import type { Item } from '../../domain/items/item.ts';
import { fileNameOf, fileOf } from '../article-file.ts';
import type { Destination, Published, Rejected, Unavailable } from '../port.ts';

/**
 * Writes the item's file, whole or not at all, and never over another file. Every call runs to its end without
 * yielding, so no write is ever left in flight and there is nothing to fence off.
 */
export function folderDestination(folder: string): Destination<null, string> {
  const pathOf = (item: Item) => join(folder, fileNameOf(item));
  const scratchOf = (item: Item) => join(folder, `.${item.recordKey}.tmp`);
  const published = (item: Item): Published => ({ kind: 'published', uri: pathToFileURL(pathOf(item)).href });

  const unavailable = (error: unknown): Unavailable => ({
    kind: 'unavailable',
    cause: 'destination_down',
    reason: `The folder ${folder} cannot be used: ${messageOf(error)}.`,
  });

  function readBack(item: Item): Published | Rejected | Unavailable | { kind: 'absent' } {
    try {
      // A crash in the middle of a send leaves this behind.
      rmSync(scratchOf(item), { force: true });
      const stats = statSync(pathOf(item), { throwIfNoEntry: false });
      if (!stats) return { kind: 'absent' };
      if (stats.isFile() && readFileSync(pathOf(item), 'utf8') === fileOf(item)) return published(item);
      return {
        kind: 'rejected',
        reason: `${pathOf(item)} exists, with other content. Move it, then release the item.`,
      };
    } catch (error) {
      return unavailable(error);
    }
  }

  return {
    prepare: async () => ({ kind: 'prepared', preparation: null }),
    compose: fileOf,
    async lookUp(item) {
      const found = readBack(item);
      return found.kind === 'absent' ? { kind: 'absent', fence: '' } : found;
    },
    async send(item, file) {
      try {
        mkdirSync(folder, { recursive: true });
        writeFileSync(scratchOf(item), file, { flag: 'wx', flush: true });
        // Unlike a rename, a link fails if the name is taken.
        linkSync(scratchOf(item), pathOf(item));
        rmSync(scratchOf(item));
        return published(item);
      } catch (error) {
        const found = readBack(item);
        return found.kind === 'absent' ? unavailable(error) : found;
      }
    },
    async settle(item) {
      const found = readBack(item);
      return found.kind === 'rejected' ? { kind: 'absent' } : found;
    },
  };
}
