import { EVIDENCE_KINDS } from '../items/source.ts';
import { HOUR, MINUTE, rfc3339 } from '../time.ts';
import { type Gate, refuse } from './gate.ts';

/** A day begins first in the Line Islands, 14 hours before it does in UTC. */
const EARLIEST_DAWN = 14 * HOUR;
const CLOCK_SKEW = MINUTE;

/** A source's date must have an origin that someone could check. */
export const evidence: Gate = {
  name: 'evidence',
  check({ content: { source }, dating }, { now, channel }) {
    if (!source) return undefined;
    if (!source.evidence) {
      return refuse(
        `The source does not say where its date is from. Set "evidence" to one of: ${EVIDENCE_KINDS.join(', ')}.`,
      );
    }
    if (source.evidence === 'manual' && !source.evidenceNote?.trim()) {
      return refuse('Evidence "manual" needs an "evidenceNote" that says where you saw the date.');
    }
    if (dating?.kind !== 'dated')
      return refuse(`The source's date is unverified. ${dating?.cause ?? ''}`.trim());
    if (dating.atLeast && now - dating.at <= channel.freshness) {
      return refuse(`The source is not known to be fresh. ${dating.how} Use "manual" evidence.`);
    }
    if (dating.at - (dating.dayOnly ? EARLIEST_DAWN : CLOCK_SKEW) <= now) return undefined;
    const date = rfc3339(dating.at).slice(0, dating.dayOnly ? '0000-00-00'.length : undefined);
    return refuse(`The source's date, ${date}, is in the future. Check the date and its time zone.`);
  },
};
