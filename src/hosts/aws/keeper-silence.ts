import { MINUTE } from '../../domain/time.ts';

/** How long the deployed keeper may go without a round before it counts as dead. */
export const KEEPER_SILENCE = 10 * MINUTE;
