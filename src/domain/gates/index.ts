import type { Item } from '../items/item.ts';
import type { Channel } from '../schedule/channel.ts';
import { announces } from './announces.ts';
import { approval } from './approval.ts';
import { citation } from './citation.ts';
import { duplicate } from './duplicate.ts';
import { evidence } from './evidence.ts';
import { freshness } from './freshness.ts';
import type { Gate, GateContext, Objection } from './gate.ts';
import { length } from './length.ts';
import { sourceUrl } from './source-url.ts';

/** The one list that serves intake, the forecast, the substitute filter, the drafting checks and dispatch. */
const GATES: Gate[] = [length, evidence, sourceUrl, freshness, duplicate, citation, announces, approval];

export function objectionsTo(item: Item, context: GateContext): Objection[] {
  return GATES.flatMap((gate) => {
    const verdict = gate.check(item, context);
    return verdict ? [{ ...verdict, check: gate.name }] : [];
  });
}

/** A quick way past the gates for the many items that none of them could tell to wait. */
export const mayWait = ({ approved, content }: Item, channel: Channel): boolean =>
  (channel.approval && !approved) || content.sequel_to !== undefined || content.announces !== undefined;
