import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { FAULTS } from '../../dev/simulation/weather.ts';

// In processes of their own: Vitest loads modules by real I/O, which virtual time would not wait for.
function run(script, ...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [`dev/simulation/${script}`, ...args], {
    encoding: 'utf8',
  });
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

test('forty seeds meet every fault, on both stores, and break no guarantee', () => {
  const report = run('main.ts', '--from', '181', '--slots', '640');
  const guarantees = Array.from({ length: 9 }, (_, index) => `G${index + 1}`);
  for (const name of [
    ...FAULTS,
    ...guarantees,
    'dynamodb',
    'substituted',
    'rename',
    'cadence',
    'Mastodon',
    'held by a restore',
  ])
    expect(report).toMatch(new RegExp(`[1-9][\\d,]*  ${name}`));
}, 300_000);

test('a seed gives the same log every time', () => {
  const log = run('main.ts', '--seed', '1');
  expect(log).toContain('**');
  expect(run('main.ts', '--seed', '1')).toBe(log);
});

test('without the stored record key, an item is seen to go out twice', () => {
  expect(run('removals.ts', 'the stored record key', 'G1')).toMatch(/G1.*published twice/);
});
