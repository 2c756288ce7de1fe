import type { SlotState } from '../../src/domain/slot-run/slot.ts';
import type { SlotView } from '../../src/operations/views.ts';
import { slotline } from './commands.ts';
import type { RunningEngine } from './engine.ts';
import { blank } from './screen.ts';
import type { Stage } from './stage.ts';

/** What befalls one slot. */
export interface Scene {
  title: string;
  story: string;
  /** Makes the scene's trouble, once the slot before it has ended. */
  interfere?(stage: Stage, engine: RunningEngine, slotId: string): Promise<void> | void;
  expected: Pick<SlotView, 'state' | 'itemId' | 'reason'>;
}

export const ENDINGS: SlotState[] = ['published', 'substituted', 'breached', 'skipped'];

/** Not in the stock file, because its label must always be in the future. */
export const PLANNED = { id: 'apples', text: 'Apple pressing today!' };
export const CANCELLED = 'picnic';

export const SCENES: Scene[] = [
  {
    title: 'On time',
    story: 'The slot claims and checks its item ahead of time, so that only the send is left.',
    expected: { state: 'published', itemId: 'peas', reason: null },
  },
  {
    title: 'By substitution',
    story: 'Rain. We cancel the picnic after the slot has claimed it, and the slot finds another post.',
    async interfere(stage, engine, slotId) {
      // One line tells of the claim, and the next of the drafting checks.
      await engine.follow(slotId, ['in_flight']);
      await engine.follow(slotId, ['in_flight']);
      blank();
      await slotline(stage, 'cancel', CANCELLED, '--reason', 'Rained off.');
      blank();
    },
    expected: { state: 'substituted', itemId: 'compost', reason: null },
  },
  {
    title: 'Through a lost reply',
    story: 'The PDS stores the post, but we cut the connection before it answers. It must not go out twice.',
    interfere: ({ proxy }) => void proxy.loseReply('putRecord'),
    expected: { state: 'published', itemId: 'seeds', reason: null },
  },
  {
    title: 'A breach',
    story: 'The only post left is planned for a later day. The slot leaves it alone, and records the miss.',
    expected: { state: 'breached', itemId: null, reason: 'no_candidate' },
  },
];
