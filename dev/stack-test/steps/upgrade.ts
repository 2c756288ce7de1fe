import assert from 'node:assert/strict';
import { MINUTE, SECOND } from '../../../src/domain/time.ts';
import type { Check } from '../../../src/operations/doctor/check.ts';
import type { ItemView } from '../../../src/operations/views.ts';
import { within } from '../site.ts';
import type { Step } from '../step.ts';
import { addWebhook } from '../webhook.ts';

/** The slot's execution keeps the old definition and its rows the old format, while the functions are replaced. */
export const upgrade: Step = {
  name: 'upgrade',
  async run({ newSite, earlierCommand, emulator }) {
    const site = newSite('SlotlineUpgrade', { posts: { lead: '10m', slots: ['sun 03:33'] } });
    const webhook = emulator && (await addWebhook(site));
    const current = site.command;
    const add = ['add', '--aws', '--channel', 'posts'];
    const postNow = ['post-now', '--aws', '--channel', 'posts', '--session'];
    const [past, underWay, after] = [
      site.text('Before it all'),
      site.text('Under way meanwhile'),
      site.text('Afterwards'),
    ];
    const stock = async () => {
      const { items } = await site.run<{ items: ItemView[] }>('queue', '--aws', '--state', 'queued');
      return items.map(({ id, text, lane }) => ({ id, text, lane }));
    };

    site.command = earlierCommand;
    await site.run('deploy');
    await site.run('login', 'posts');
    if (webhook) await site.run('login', 'hook');
    await site.run(...postNow, 'before', past);
    await site.run(...add, 'Stock for a day to come', '--planned-for', '2099-01-01');
    await site.run(...add, 'A spare, in case', '--reserve');
    const id = await site.pin('posts', underWay, emulator ? 130 * SECOND : 5 * MINUTE);
    const opened = await within(MINUTE, async () => (await site.slot(id)).state === 'in_flight' || undefined);
    assert(opened, 'The earlier release did not open the slot.');
    const queued = await stock();
    assert.equal(queued.length, 2);

    site.command = current;
    assert.match((await site.try(...add, 'Too soon')).problems?.[0]?.message ?? '', /slotline deploy/);
    await site.run('deploy');
    const { state: meanwhile } = await site.slot(id);
    const { state, at } = await site.ending(id);
    assert.equal(state, 'published');
    const late = Date.parse((await site.post(underWay)).createdAt) - Date.parse(at);

    assert.deepEqual(await stock(), queued);
    assert.equal((await site.try(...add, past)).problems?.[0]?.check, 'duplicate');
    await site.run(...postNow, 'after', after);
    await site.post(after);
    // Its address has left the functions' settings for Parameter Store, with no new login.
    await webhook?.post(site.text('To the receiver'));
    await site.run('run', '--once', '--aws');
    const { checks } = await site.run<{ checks: Check[] }>('doctor', '--aws');
    assert(!checks.some(({ check }) => check === 'format'), 'The rows are not all migrated.');
    await site.run('destroy', '--yes', '--delete-data');
    return `A slot that was ${meanwhile} as the deployment ended went out once, ${late} ms after its time. Stock, history and login were kept, and the rows migrated.`;
  },
};
