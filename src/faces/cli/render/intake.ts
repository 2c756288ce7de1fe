import type { ResultOf } from '../../../operations/operation.ts';
import type { importFiles } from '../../../operations/stock-files/import.ts';
import { movedText } from './changes.ts';
import type { Printer } from './printer.ts';

/** The answer of every command that takes rows in. */
export type Intake = Omit<ResultOf<typeof importFiles>, 'cancelled'> & { cancelled?: number };

const ITEMS_SHOWN = 50;

export function intakeText(
  print: Printer,
  { added, updated, cancelled = 0, skipped, items, moved, dryRun }: Intake,
): string {
  const listed = items.length === 1 ? items : items.filter(({ outcome }) => outcome !== 'skipped');
  const shown = dryRun ? listed : listed.slice(0, ITEMS_SHOWN);
  const more = listed.length - shown.length;
  const counts = [
    `${added} added`,
    updated > 0 && `${updated} updated`,
    cancelled > 0 && `${cancelled} cancelled`,
    skipped > 0 && `${skipped} skipped as already in`,
  ];
  const lines = [
    print.items(shown),
    more > 0 && `...and ${more} more. \`slotline queue\` lists them all.`,
    `${counts.filter(Boolean).join(', ')}.`,
    movedText(print, moved),
  ];
  return lines.filter(Boolean).join('\n');
}
