import { describe, expect, test } from 'vitest';
import { openAwsCli } from '../support/aws-admin.ts';
import { openCli, TOKYO } from '../support/cli.ts';
import { news, post } from '../support/world.ts';

const lines = (rows) => rows.map((row) => JSON.stringify(row)).join('\n');
const STOCK = [post('a'), post('b'), news('story', '2027-01-03T12:00:00Z')];

describe('on one machine, with no notifier', () => {
  async function running(rows = STOCK) {
    const cli = openCli({ 'slotline.yaml': TOKYO, 'stock.jsonl': lines(rows) });
    await cli.slotline('import', 'stock.jsonl');
    const run = async () => (await cli.slotline('run', '--once')).stderr;
    return { ...cli, run };
  }
  const WEEKLY = TOKYO.replace('"09:00", "18:00"', '"mon 09:00"');

  test('a thinner cadence that makes an item stale is told of once, however far back the item is', async () => {
    const { write, run, json } = await running();
    expect(await run()).toBe('');

    write('slotline.yaml', WEEKLY);

    expect(await run()).toMatch(/^going_stale: posts: .* story \(fresh until/);
    expect(await run()).toBe('');
    expect((await json('doctor')).checks).toContainEqual(
      expect.objectContaining({
        check: 'stock',
        status: 'warn',
        message: expect.stringContaining('story (expired'),
      }),
    );
  });

  test('a change made during a pause is told of when the channel resumes', async () => {
    const { write, run, slotline } = await running();
    await slotline('pause');
    write('slotline.yaml', WEEKLY);
    expect(await run()).toBe('');

    await slotline('resume');

    expect(await run()).toContain('going_stale');
  });

  test('items that are held because labels now pin are named', async () => {
    const { write, run } = await running([post('late', { plannedFor: '2027-01-01 09:00' })]);

    write('slotline.yaml', `${TOKYO}    plannedFor: pin\n`);

    expect(await run()).toMatch(/^labels_held: posts: .*: late\./);
  });
});

test('a deployment names the items that its settings make stale', async () => {
  const { slotline, write, changeSettings, clock } = await openAwsCli({ deployed: false });
  await slotline('deploy');
  write(
    'stock.jsonl',
    lines([post('a'), post('b'), news('story', new Date(clock.now() - 1000).toISOString())]),
  );
  await slotline('import', 'stock.jsonl', '--aws');

  changeSettings({ slots: ['mon 09:00'] });

  expect((await slotline('deploy')).stderr).toContain(
    'will be set aside, and not sent: story (expired by freshness)',
  );
});
