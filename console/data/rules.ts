import type { DestinationRules } from '../../src/domain/schedule/destination-rules.ts';
import type { Channel } from './api.ts';

/**
 * The rules of a channel's kind of destination, so that a draft is counted by the code that will check it.
 * esbuild bundles every file that this path could name, and so a new kind needs no line here.
 */
export function rulesOf({ destination }: Channel): DestinationRules {
  const rules: DestinationRules = require(`../../src/destinations/${destination.type}/rules.ts`).rules;
  return rules.withLimits?.(destination.limits) ?? rules;
}
