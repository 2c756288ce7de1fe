import { expect, test } from 'vitest';
import { serviceError } from '../../support/dynamo.ts';
import { at, deploy, owner, slotAt, warnings } from './shared.ts';

const first = slotAt('09:00');
const statesOf = ({ history }) => history.map(({ name }) => name);

test('one slot is published, the next substituted and the last breached', async () => {
  const url = 'http://127.0.0.1:1/old';
  const source = { url, publishedAt: '2027-01-01T09:05:00Z', evidence: 'manual', evidenceNote: 'byline' };
  const aws = await deploy(
    [{ id: 'old-news', text: `Read ${url}`, source, reserve: true }],
    ['opener', { id: 'spare', reserve: true }],
  );
  await aws.runUntil(at('09:21'));
  expect(await aws.postTimes()).toEqual(['09:00:00.000', '09:10:00.000']);

  const [published, substituted, breached] = ['09:00', '09:10', '09:20'].map((time) =>
    aws.execution(slotAt(time)),
  );
  expect(published.status).toBe('SUCCEEDED');
  // With the start and the end, these are the ten transitions that a clean slot is billed for.
  expect(statesOf(published).join(' ')).toBe(
    'scheduled has_first_choice in_flight passed_checks wait_to_send dispatch was_sent published',
  );
  expect(substituted).toMatchObject({ status: 'SUCCEEDED', state: 'substituted' });
  expect(substituted.history.find(({ name }) => name === 'substitute_search').output).toMatchObject({
    itemId: 'spare',
    trail: [
      { itemId: 'old-news', check: 'freshness', reason: expect.stringContaining('Excluded by the filter') },
      { itemId: 'spare', to: 'in_flight' },
    ],
  });
  expect(breached).toMatchObject({
    status: 'FAILED',
    error: 'SlotBreached',
    cause: expect.stringMatching(/^no_candidate: No eligible item/),
  });

  expect(['Published', 'Substituted', 'Breached', 'Lateness'].map(aws.counted)).toEqual([
    [1],
    [1],
    [1],
    [0, 0],
  ]);
  expect(aws.subjects()).toEqual([
    'Slotline: stock low in posts',
    'Slotline: going stale in posts',
    `Slotline: substitute sent in ${slotAt('09:10')}`,
    `Slotline: slot breached ${breached.name}`,
  ]);
  expect(warnings.map(({ kind }) => kind)).toEqual([
    'going_stale',
    'low_stock',
    'substituted',
    'no_stock',
    'breach',
  ]);
  expect(warnings.at(-1).advice).toContain('`slotline forecast --aws`');
  expect([...aws.rung].sort()).toEqual(['Breach', 'LowStock']);
  const stepLines = aws.invocations
    .filter(({ resource }) => !resource.id.includes('Keeper'))
    .flatMap(({ calls }) => calls.filter(({ service }) => service === 'logs'))
    .map(({ input }) => JSON.parse(input.text));
  expect(new Set(stepLines.map(({ slotId }) => slotId))).toEqual(
    new Set([published.name, substituted.name, breached.name]),
  );
});

test('a timer that fires twice, and a second execution beside the first, send one post', async () => {
  const aws = await deploy(['twice', 'next']);
  const schedule = aws.scheduleOf(first);
  await aws.runUntil(at('08:59'));
  aws.fire(schedule);
  const { stateMachineArn, input } = aws.execution(first);
  aws.services.states.start({ stateMachineArn, input, name: 'by-hand' });
  await aws.runUntil(at('09:01'));

  expect(aws.services.states.executions).toMatchObject([{ state: 'published' }, { state: 'published' }]);
  expect(aws.services.scheduler.deadLetters).toEqual([]);
  expect(await aws.postTimes()).toEqual(['09:00:00.000']);
  expect(aws.counted('Published')).toEqual([1]);
});

test('an execution that crashes after its send is redriven, and finds the post instead of repeating it', async () => {
  const aws = await deploy(['redriven', 'next']);
  await aws.runUntil(at('08:59:30'));
  aws.onCall = async ({ service }) => {
    if (service === 'dynamodb' && (await aws.postTimes()).length > 0)
      throw serviceError('AccessDeniedException', 'No.');
  };
  await aws.runUntil(at('09:00:30'));
  const execution = aws.execution(first);
  expect(execution).toMatchObject({ status: 'FAILED', state: 'dispatch', error: 'Failure' });
  expect(aws.logs).toContainEqual(expect.objectContaining({ level: 'ERROR', slotId: first }));
  expect(aws.services.sns.messages).toMatchObject([
    { Subject: 'Slotline: stock low in posts' },
    { Message: expect.stringContaining(`${first} ended as FAILED`) },
  ]);

  aws.onCall = () => {};
  execution.status = 'RUNNING';
  await aws.runUntil(at('09:01'));
  expect(execution).toMatchObject({ status: 'SUCCEEDED', state: 'published' });
  expect(await aws.postTimes()).toEqual(['09:00:00.000']);
  expect([...aws.rung].sort()).toEqual(['Crash', 'LowStock']);
});

test('a slot whose timer is lost is started by the keeper', async () => {
  const aws = await deploy(['rescued']);
  aws.services.scheduler.schedules.delete(`${aws.stack.outputs.ScheduleGroup}/${first}`);
  await aws.runUntil(at('09:01'));
  expect(aws.services.states.executions).toMatchObject([{ name: `${first}-r1`, state: 'published' }]);
  expect(await aws.postTimes()).toEqual(['09:00:00.000']);
});

test('with a lead of ten seconds, a post is on time though Scheduler is a minute late', async () => {
  const aws = await deploy([{ id: 'prompt', channel: 'quick', at: at('08:58') }]);
  expect(aws.scheduleOf(slotAt('08:58', 'quick'))).toBeDefined();
  await aws.runUntil(at('08:59'));
  expect(await aws.postTimes()).toEqual(['08:58:00.000']);
});

test("a breach's message outlasts the function that wrote it, and is sent once it can be", async () => {
  const aws = await deploy();
  aws.onCall = ({ service }) => {
    if (service === 'sns') throw serviceError('AuthorizationError', 'No.');
  };
  await aws.runUntil(at('09:01'));
  expect(aws.execution(first).error).toBe('SlotBreached');
  expect(aws.subjects()).toEqual([]);

  aws.onCall = () => {};
  await aws.runUntil(at('09:06'));
  await aws.runKeeper({});
  expect(aws.services.sns.messages).toMatchObject([
    { Subject: 'Slotline: stock low in posts' },
    {
      Subject: `Slotline: slot breached ${first}`,
      Message: expect.stringContaining('Breached (no_candidate)'),
    },
  ]);
});

test('a failing login is announced by the keeper, so that no step waits on it, and in time to save the slot', async () => {
  const aws = await deploy(['saved']);
  const { parameters } = aws.services.ssm;
  const [name, password] = [...parameters].find(([name]) => name.endsWith(owner.handle));
  parameters.delete(name);
  await aws.runUntil(at('08:59'));
  expect(warnings.at(-1)).toMatchObject({ kind: 'login_failed', slotId: first });
  await aws.runUntil(at('09:01'));
  expect(aws.subjects()).toContain(`Slotline: login failing for ${first}`);

  parameters.set(name, password);
  await aws.runUntil(at('09:03'));
  expect(await aws.postTimes()).toHaveLength(1);
  expect(
    aws.calls.filter(({ service, caller }) => service === 'sns' && /Select|Draft|Dispatch/.test(caller)),
  ).toEqual([]);
});

test('an input with no slot in it is a clear error', async () => {
  const aws = await deploy();
  for (const input of [null, { id: first }, { slotId: 'posts' }]) {
    await expect(aws.invoke('Dispatch', input)).rejects.toMatchObject({
      name: 'MalformedInput',
      message: `Expected an input such as {"slotId":"${first}"}, but found ${JSON.stringify(input)}.`,
    });
  }
});

test('a login that Parameter Store throttles is still stored before its function answers', async () => {
  const aws = await deploy(['throttled']);
  // As many as make the SDK give up.
  let refusals = 3;
  aws.onCall = ({ op }) => {
    if (op === 'PutParameter' && refusals-- > 0) throw serviceError('ThrottlingException', 'Rate exceeded');
  };
  await aws.runUntil(at('08:59:30'));
  expect([...aws.services.ssm.parameters.keys()].filter((name) => name.endsWith('.login'))).toHaveLength(1);
  await aws.runUntil(at('09:01'));
  expect(await aws.postTimes()).toEqual(['09:00:00.000']);
});
