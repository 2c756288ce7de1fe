import type { Runtime } from '../../runtime/runtime.ts';
import { FORMAT } from '../../store/engine/port.ts';
import { isMigrationDue, readProgress } from '../../store/migrations/progress.ts';
import { type Check, warned } from './check.ts';

/** It has something to say only while stored rows await their upgrade. */
export async function checkFormat({ store }: Runtime): Promise<Check[]> {
  if (!(await isMigrationDue(store))) return [];
  const { progress } = await readProgress(store);
  const count = progress?.written ? `, with ${progress.written} rows written back` : '';
  const fix = 'The keeper carries it out between slots. Everything works meanwhile.';
  return [
    warned('format', `The migration of the stored data to format ${FORMAT} is under way${count}.`, fix),
  ];
}
