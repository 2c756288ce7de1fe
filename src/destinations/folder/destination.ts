import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { sha256 } from '../../domain/checksum.ts';
import { messageOf } from '../../domain/errors.ts';
import type { Item } from '../../domain/items/item.ts';
import { ANY_DAY, type ArticleSettings, isDated, pathOf, pathsLike } from '../articles/naming.ts';
import {
  type ArticlePayload,
  bytesOfAll,
  composer,
  inTheWay,
  isFileOf,
  parcelIn,
} from '../articles/parcel.ts';
import type { Access } from '../kind.ts';
import type { Destination, Published, Rejected, Unavailable } from '../port.ts';
import { clearUp, writeTogether } from './write.ts';

/**
 * Writes the item's file and those that it carries, all or none, and never over another file. The writing runs to
 * its end without yielding, so no write is ever left in flight and there is nothing to fence off.
 */
export function folderDestination(
  folder: string,
  settings: ArticleSettings,
  { blobs }: Access,
): Destination<null, ArticlePayload> {
  const scratchOf = (item: Item) => join(folder, `.${item.recordKey}.tmp`);
  const published = (path: string): Published => ({
    kind: 'published',
    uri: pathToFileURL(join(folder, path)).href,
  });
  const taken = (path: string) => inTheWay(`${join(folder, path)} exists`);
  const unavailable = (error: unknown): Unavailable => ({
    kind: 'unavailable',
    cause: 'destination_down',
    reason: `The folder ${folder} cannot be used: ${messageOf(error)}.`,
  });

  const statOf = (path: string) =>
    existsSync(join(folder, path)) ? statSync(join(folder, path)) : undefined;
  const read = (path: string) => (statOf(path)?.isFile() ? readFileSync(join(folder, path)) : undefined);
  const list = async (path: string) => (statOf(path)?.isDirectory() ? readdirSync(join(folder, path)) : []);

  /** What stands at the path, or stands as a file where one of its folders would be. */
  function obstacleTo(path: string): string | undefined {
    for (let at = path; at !== '.'; at = dirname(at)) {
      const stats = statOf(at);
      if (stats) return at === path || !stats.isDirectory() ? at : undefined;
    }
    return undefined;
  }

  async function find(item: Item): Promise<string | undefined> {
    const paths = await pathsLike(pathOf(item, settings, ANY_DAY), list);
    return paths.find((path) => isFileOf(item, settings, read(path)?.toString() ?? ''));
  }

  async function readBack(item: Item): Promise<Published | Rejected | Unavailable | { kind: 'absent' }> {
    try {
      await clearUp(folder, scratchOf(item), async () => (await find(item)) !== undefined);
      const found = await find(item);
      if (found) return published(found);
      const path = pathOf(item, settings, ANY_DAY);
      const obstacle = !isDated(path) && obstacleTo(path);
      return obstacle ? taken(obstacle) : { kind: 'absent' };
    } catch (error) {
      return unavailable(error);
    }
  }

  return {
    prepare: async () => ({ kind: 'prepared', preparation: null }),
    compose: composer(settings),
    async lookUp(item) {
      const found = await readBack(item);
      return found.kind === 'absent' ? { kind: 'absent', fence: '' } : found;
    },
    async send(item, payload) {
      const { path, text, files } = parcelIn(item, payload);
      const copies = await bytesOfAll(files, blobs);
      if ('kind' in copies) return copies;
      try {
        const missing = files.filter((file) => {
          const there = read(file.path);
          return !there || sha256(there) !== file.hash;
        });
        const obstacle = [path, ...missing.map((file) => file.path)].map(obstacleTo).find(Boolean);
        if (obstacle) return (await find(item)) ? published(path) : taken(obstacle);
        writeTogether(folder, scratchOf(item), [
          ...missing.map((file): [string, Buffer | string] => [file.path, copies.get(file.hash) ?? '']),
          [path, text],
        ]);
        return published(path);
      } catch (error) {
        const found = await readBack(item);
        return found.kind === 'absent' ? unavailable(error) : found;
      }
    },
    async settle(item) {
      const found = await readBack(item);
      return found.kind === 'rejected' ? { kind: 'absent' } : found;
    },
  };
}
