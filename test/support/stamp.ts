import { needs } from '../../src/operations/needs/needs.ts';
import { stamped, stillHolds } from '../../src/operations/reports/stamp.ts';

/** Whether `change` voids the ETag that `needs` gave before it. */
export async function staleAfter({ runtime }, change) {
  const { stamp } = await stamped(runtime, 0, (watched) => needs(watched, {}));
  if (!(await stillHolds(runtime, stamp))) throw new Error('The answer had no stamp to begin with.');
  await change();
  return !(await stillHolds(runtime, stamp));
}
