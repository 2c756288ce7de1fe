import type { exportTo } from '../../../operations/backup/export.ts';
import type { restore } from '../../../operations/backup/restore.ts';
import { plain } from '../terminal.ts';
import { counted } from './printer.ts';

type Counts = Record<'items' | 'slots' | 'images' | 'videos' | 'files', number>;

function contents({ items, slots, images, videos, files }: Counts): string {
  const parts = [counted(items, 'item'), counted(slots, 'slot'), counted(images, 'image')];
  if (videos > 0) parts.push(counted(videos, 'video'));
  if (files > 0) parts.push(counted(files, 'file'));
  return `${parts.slice(0, -1).join(', ')} and ${parts.at(-1)}`;
}

export const exportText = (result: Awaited<ReturnType<typeof exportTo>>): string =>
  `Exported ${contents(result)} to ${plain(result.file)}.`;

export function restoreText(result: Awaited<ReturnType<typeof restore>>): string {
  const { exportedAt, kept, clashes, foundPublished, channels } = result;
  const names = channels.map(({ name }) => name).join(', ');
  return [
    `Restored ${contents(result)} from the export of ${exportedAt}.`,
    kept > 0 && `Already here: ${counted(kept, 'item')}.`,
    clashes > 0 && `Left out, as other content has the id: ${counted(clashes, 'item')}.`,
    foundPublished > 0 &&
      `Found to have gone out, and marked as published: ${counted(foundPublished, 'item')}.`,
    `Paused: ${names}. Check \`slotline queue\`, stop any other engine on the same destinations, then \`slotline resume\`.`,
  ]
    .filter(Boolean)
    .join('\n');
}
