import assert from 'node:assert/strict';
import { MINUTE } from '../../../src/domain/time.ts';
import type { ResultOf } from '../../../src/operations/operation.ts';
import type { forecast } from '../../../src/operations/reports/forecast.ts';
import type { Step } from '../step.ts';
import { CADENCE } from './settings.ts';

export const substitution: Step = {
  name: 'substitution',
  async run({ site }) {
    const text = site.text('From the reserve');
    await site.run('add', '--aws', '--channel', CADENCE, '--reserve', text);
    const [next] = (await site.run<ResultOf<typeof forecast>>('forecast', '--aws', '--channel', CADENCE))
      .slots;
    assert(next && Date.parse(next.at) < Date.now() + 10 * MINUTE, 'The changed settings left no slot near.');

    assert.equal((await site.ending(next.id)).state, 'substituted');
    await site.post(text);
    return 'A slot with nothing due sent the reserve, once.';
  },
};
