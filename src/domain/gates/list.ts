import { announces } from './announces.ts';
import { approval } from './approval.ts';
import { citation } from './citation.ts';
import { duplicate } from './duplicate.ts';
import { evidence } from './evidence.ts';
import { expiry } from './expiry.ts';
import { freshness } from './freshness.ts';
import type { Gate } from './gate.ts';
import { length } from './length.ts';
import { notBefore } from './not-before.ts';
import { reference } from './reference.ts';
import { repetition } from './repetition.ts';
import { sourceUrl } from './source-url.ts';

/**
 * The one list that serves intake, the forecast, the substitute filter, the drafting checks and dispatch.
 * If several refuse an item, the first is the one that its trail names.
 */
export const GATES: Gate[] = [
  length,
  repetition,
  evidence,
  sourceUrl,
  freshness,
  expiry,
  duplicate,
  citation,
  notBefore,
  announces,
  reference,
  approval,
];
