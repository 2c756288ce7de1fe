import { expect, test } from 'vitest';
import { deployableSettings } from '../../../infra/settings.ts';
import { readDeployedSettings, readHeartbeat } from '../../../src/store/rows/heartbeat.ts';
import { at, deploy, settings } from './shared.ts';

test('on a good morning most rounds make one read for each channel and notifier, nothing rings, and settings are stored once a cold start', async () => {
  const aws = await deploy(['a', 'b', 'c', 'd']);
  await aws.runUntil(at('08:56'));
  const requests = aws.invocations.at(-1).calls.filter(({ service }) => service === 'dynamodb');
  expect(requests.map(({ op }) => op)).toEqual([
    'GetItem',
    ...Array(4).fill('Query'),
    'TransactWriteItems',
    'Query',
  ]);

  await aws.runUntil(at('09:06'));
  expect(await aws.postTimes()).toHaveLength(1);
  expect([...aws.rung, ...aws.subjects()]).toEqual(['Slotline: stock low in posts']);
  // Stock is measured at first and then on the hour. The first gap is tomorrow at 09:10.
  expect(aws.counted('StockDays').map((days) => Math.round((days - 1) * 24 * 60))).toEqual([15, 10]);

  const saves = () =>
    aws.calls.filter(({ input }) => input.TransactItems?.[0].Put?.Item.sk.S === 'settings').length;
  expect(await readDeployedSettings(aws.runtime.store)).toEqual(deployableSettings(settings).source);
  expect(await readHeartbeat(aws.runtime.store)).toEqual({ at: Date.parse(at('09:06')), failed: [] });
  expect(saves()).toBe(1);
  await aws.coldStart();
  expect(await aws.runKeeper()).toEqual({ failed: [] });
  expect(saves()).toBe(2);
});
