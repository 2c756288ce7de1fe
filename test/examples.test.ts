import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { test } from 'vitest';

test.concurrent.for([
  ['theft', [/is breached \(no_candidate\)/, /Sat 2027-01-09 18:00 +saturday/]],
  ['misplaced-gate', [/backlog: \[citation\] Excluded by the filter/, /substituted +1 +firehose/]],
  [
    'label-is-not-send-time',
    [/\[freshness\] The source would be 120 h old/, /launch +queued .* Sat 2026-09-05 12:00/],
  ],
  ['newsroom', [/56 added/, /has 56 posts, of 56/, /\[citation\] It adds nothing to .*rejects the car park/]],
])('the example %s tells its story', async ([name, patterns], { expect }) => {
  const { stdout } = await promisify(execFile)(process.execPath, [`examples/${name}.ts`]);
  for (const pattern of patterns) expect(stdout).toMatch(pattern);
});
