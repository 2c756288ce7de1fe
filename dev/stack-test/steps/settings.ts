import assert from 'node:assert/strict';
import { ListSchedulesCommand } from '@aws-sdk/client-scheduler';
import { HOUR, MINUTE, rfc3339 } from '../../../src/domain/time.ts';
import type { Step } from '../step.ts';

/** Once this step has run, the channel's next slot is a few minutes away. */
export const CADENCE = 'cadence';

const timeIn = (ahead: number) => rfc3339(Date.now() + ahead).slice(11, 16);
const OLD_TIME = timeIn(6 * HOUR);

export const changedSettings: Step = {
  name: 'settings',
  channels: { [CADENCE]: { slots: [OLD_TIME] } },
  async run({ site, emulator }) {
    const { clients, outputs } = await site.stack();
    async function scheduledTimes() {
      const input = { GroupName: outputs.ScheduleGroup, NamePrefix: `${CADENCE}-` };
      const { Schedules = [] } = await clients.scheduler.send(new ListSchedulesCommand(input));
      return new Set(Schedules.map(({ Name = '' }) => Name.replace(/.*T(\d\d)(\d\d)00Z/, '$1:$2')));
    }
    assert.deepEqual(await scheduledTimes(), new Set([OLD_TIME]));

    // It must still lie ahead when the deployment ends.
    const time = timeIn((emulator ? 5 : 10) * MINUTE);
    site.configure({ [CADENCE]: { slots: [time] } });
    const { changes } = await site.run<{ changes: { settings: string[]; slots: { change: string }[] } }>(
      'deploy',
      '--dry-run',
    );
    assert.deepEqual(changes.settings, [`channels.${CADENCE}`]);
    assert.deepEqual(new Set(changes.slots.map(({ change }) => change)), new Set(['added', 'removed']));

    await site.run('deploy');
    assert.deepEqual(await scheduledTimes(), new Set([time]));
    return `A second deployment moved the schedules from ${OLD_TIME} to ${time}, as its dry run said.`;
  },
};
