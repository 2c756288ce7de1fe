import { expect, test } from 'vitest';
import { cancel } from '../../../src/operations/items/set-aside.ts';
import { trail } from '../../../src/operations/reports/trail.ts';
import { blindAlarms } from '../../support/aws/cloudwatch.ts';
import { refusedCalls } from '../../support/aws/iam.ts';
import { resolveTemplate } from '../../support/aws/template.ts';
import { serviceError } from '../../support/dynamo.ts';
import { assembly, at, deploy, proxy, slotAt } from './shared.ts';

/** The stack as it would be with this mistake in its template. */
const withMistake = (right, wrong) =>
  resolveTemplate(JSON.parse(JSON.stringify(assembly.template).replaceAll(right, wrong)));

test('a bad morning rings every alarm, each for its own cause, and would show a mistake in the template', async () => {
  const aws = await deploy(['in-doubt']);
  const seen = new Set();
  const expectRung = async (time, names) => {
    await aws.runUntil(at(time));
    expect([...aws.rung].filter((name) => !seen.has(name)).sort()).toEqual(names);
    for (const name of names) seen.add(name);
  };
  const schedule = aws.scheduleOf(slotAt('09:00'));
  await expectRung('08:59', ['LowStock']);

  proxy.before('putRecord', () => proxy.answer('getLatestCommit', { status: 503 }, { times: Infinity }));
  proxy.loseReply('putRecord');
  await expectRung('09:06', ['Unconfirmed']);
  expect(aws.execution(slotAt('09:00')).error).toBe('SlotUnconfirmed');
  proxy.clear();
  await expectRung('09:11', ['Breach']);
  expect(await trail(aws.runtime, { id: slotAt('09:00') })).toMatchObject({ slot: { state: 'published' } });
  expect(aws.subjects()).toEqual([
    'Slotline: stock low in posts',
    `Slotline: send unconfirmed ${slotAt('09:00')}`,
    `Slotline: slot breached ${slotAt('09:10')}`,
  ]);

  // Its execution has ended, so the name is spent.
  aws.fire(schedule);
  await expectRung('09:12', ['DeadLetters', 'TimerDropped']);
  aws.announce({ ...aws.execution(slotAt('09:10')), status: 'TIMED_OUT', error: null });
  await expectRung('09:13', ['Crash']);

  aws.onCall = ({ input }) => {
    if (JSON.stringify(input).includes('#quick')) throw serviceError('AccessDeniedException', 'No.');
  };
  await expectRung('09:24', ['KeeperFailing']);
  expect(aws.execution(slotAt('09:20')).error).toBe('SlotBreached');
  aws.keeperRuns = false;
  await expectRung('09:33', []);
  await expectRung('09:34', ['KeeperSilent']);

  expect(seen.size).toBe(aws.stack.all('CloudWatch::Alarm').length);
  expect(blindAlarms(aws.stack, aws.points)).toEqual([]);

  // The same check must notice a wrong name, a wrong dimension and a dimension too many.
  const blind = (right, wrong) => blindAlarms(withMistake(right, wrong), aws.points);
  expect(blind('"MetricName":"Breached"', '"MetricName":"Breaches"')).toEqual(['Live-Breach']);
  expect(blind('"Name":"ScheduleGroup"', '"Name":"Group"')).toEqual(['Live-TimerDropped']);
  expect(blind('{"Name":"service"', '{"Name":"channel","Value":"posts"},{"Name":"service"')).toHaveLength(5);

  // And the check of permissions, which ends every story, must notice each that is taken away.
  const refused = (right, wrong) => refusedCalls(withMistake(right, wrong), aws.calls).join('\n');

  expect(refused(',"dynamodb:ConditionCheckItem"', '')).toMatch(
    /Dispatch\w+ may not dynamodb:ConditionCheckItem/,
  );
  expect(refused(',"dynamodb:DeleteItem"', '')).toMatch(/Select\w+ may not dynamodb:DeleteItem/);
  expect(refused('iam:PassRole', 'iam:GetRole')).toMatch(/Keeper\w+ may not iam:PassRole/);
  expect(refused('/state/*', '/logins/*')).toMatch(/DraftCheck\w+ may not ssm:PutParameter/);
  expect(refused('states:StartExecution', 'states:StopExecution')).toMatch(/Timers\w+ may not states:Start/);
  expect(refused('cloudwatch.amazonaws.com', 'logs.amazonaws.com')).toMatch(
    /cloudwatch\S+ may not sns:Publish/,
  );
});

test('a breach rings the alarm, once, even if the function that recorded it died before it could say so', async () => {
  const aws = await deploy();
  await aws.runUntil(at('08:59'));
  // The function's write lands, and it never learns that it has.
  const { dynamodb } = aws.services;
  aws.onCall = async ({ op, input }) => {
    if (op !== 'TransactWriteItems' || !JSON.stringify(input).includes('#breach')) return;
    aws.onCall = () => {};
    await dynamodb.call(op, input);
    throw serviceError('AccessDeniedException', 'The answer is lost.');
  };
  await aws.runUntil(at('09:00:30'));
  expect(await trail(aws.runtime, { id: slotAt('09:00') })).toMatchObject({ slot: { state: 'breached' } });
  expect(aws.counted('Breached')).toEqual([]);

  await aws.runUntil(at('09:06'));
  expect(aws.counted('Breached')).toEqual([1]);
  expect(aws.rung).toContain('Breach');
});

test('a breach that a command causes rings the alarm', async () => {
  const aws = await deploy(['only']);
  await aws.runUntil(at('08:59'));
  const channels = new Map([['posts', { ...aws.runtime.settings.channels.get('posts'), maxSubstitutes: 0 }]]);
  // As the command line does, it leaves its notices in the outbox.
  const command = { ...aws.runtime, settings: { ...aws.runtime.settings, channels }, postpone() {} };
  await cancel(command, { id: 'only' });
  expect(await trail(aws.runtime, { id: slotAt('09:00') })).toMatchObject({ slot: { state: 'breached' } });

  await aws.runUntil(at('09:06'));
  expect(aws.counted('Breached')).toEqual([1]);
  expect(aws.rung).toContain('Breach');
});
