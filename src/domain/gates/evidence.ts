import { field, remedy, say, sayAll } from '../problems/sentence.ts';
import { HOUR, MINUTE, rfc3339 } from '../time.ts';
import { type Gate, refuse } from './gate.ts';

/** A day begins first in the Line Islands, 14 hours before it does in UTC. */
const EARLIEST_DAWN = 14 * HOUR;
const CLOCK_SKEW = MINUTE;

/** A source's date must have an origin that someone could check. */
export const evidence: Gate = {
  name: 'evidence',
  title: 'without a verified date',
  check({ content: { source }, dating }, { now, channel }) {
    if (!source) return undefined;
    if (!source.evidence) {
      const words = say`The source does not say where its date is from. ${remedy('choose_evidence')}`;
      return refuse('no_evidence', words, { field: 'source.evidence' });
    }
    if (source.evidence === 'manual' && !source.evidenceNote?.trim()) {
      const words = say`A date given by hand needs ${field('evidenceNote')}, to say where you saw it.`;
      return refuse('no_evidence_note', words, { field: 'source.evidenceNote' });
    }
    if (dating?.kind !== 'dated') {
      const cause = dating ? [{ message: dating.cause, parts: dating.parts }] : [];
      return refuse('unverified', sayAll(["The source's date is unverified.", ...cause]));
    }
    if (dating.atLeast && now - dating.at <= channel.freshness) {
      const words = say`The source is not known to be fresh. ${dating.how} ${remedy('date_by_hand')}`;
      return refuse('not_known_fresh', words);
    }
    if (dating.at - (dating.dayOnly ? EARLIEST_DAWN : CLOCK_SKEW) <= now) return undefined;
    const date = rfc3339(dating.at).slice(0, dating.dayOnly ? '0000-00-00'.length : undefined);
    return refuse(
      'future_date',
      `The source's date, ${date}, is in the future. Check the date and its time zone.`,
    );
  },
};
