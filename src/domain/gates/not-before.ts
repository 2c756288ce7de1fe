import { say } from '../problems/sentence.ts';
import { localTime } from '../schedule/local-time.ts';
import { type Gate, wait } from './gate.ts';

/** An article waits for its own date, in whatever lane it is. */
export const notBefore: Gate = {
  name: 'not-before',
  title: 'dated later',
  mayWait: ({ content }) => content.markdown?.notBefore !== undefined,
  check({ content }, { channel, sendAt }) {
    const until = content.markdown?.notBefore;
    if (until === undefined || until <= sendAt) return undefined;
    const words = say`It is dated ${localTime(until, channel.timezone)}, and will not go out before then.`;
    return wait('dated_later', words, { until });
  },
};
