import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { closeServer, LOOPBACK, listenOnLoopback } from '../../../dev/sandbox/loopback.ts';
import { startPds } from '../../../dev/sandbox/pds.ts';
import { startProxy } from '../../../dev/sandbox/proxy.ts';
import { passwordParameter } from '../../../src/hosts/aws/parameter-names.ts';
import { add } from '../../../src/operations/items/add.ts';
import { openAccount } from './account.ts';
import { synth } from './synth.ts';
import { userRuntime } from './user.ts';

const SLOTS = ['07:30', '09:30', '12:30', '18:30', '21:30'];
const DAY = 86_400_000;

const sizeOf = (item) =>
  Object.entries(item).reduce((sum, [name, { S, N }]) => sum + name.length + Buffer.byteLength(S ?? N), 0);

const units = (bytes, each) => Math.max(1, Math.ceil(bytes / each));

/** DynamoDB's rules: a consistent read is a unit per 4 KB, and each action of a transaction two per KB of its row. */
function addCapacity(calls) {
  const rows = new Map();
  function writeUnits([kind, { TableName, Item, Key = Item }]) {
    const id = [TableName, Key.pk.S, Key.sk.S].join('\n');
    const before = rows.get(id) ?? 0;
    if (kind !== 'ConditionCheck') rows.set(id, Item ? sizeOf(Item) : 0);
    return 2 * units(Math.max(before, rows.get(id) ?? 0), 1024);
  }
  for (const call of calls.filter(({ service }) => service === 'dynamodb')) {
    const { Item, Items = Item ? [Item] : [] } = JSON.parse(call.reply);
    const actions = call.input.TransactItems?.flatMap(Object.entries);
    if (actions) call.writeUnits = total(actions, writeUnits);
    else call.readUnits = units(total(Items, sizeOf), 4096);
  }
}

const total = (list, measure) => list.reduce((sum, each) => sum + (measure(each) ?? 0), 0);

/** Some 25 words that no other text has, and a link. */
const row = (site, fields) => {
  const words = Array.from({ length: 25 }, () =>
    randomUUID()
      .slice(0, 5)
      .replace(/\d/g, (n) => 'ghijklmnop'[n]),
  );
  return { text: `${words.join(' ')} ${site}/${randomUUID()}`, ...fields };
};

const PAGE = `<title>${'A headline '.repeat(6)}</title><meta name="description" content="${'A summary '.repeat(15)}">`;

/** What a function does before its sleep only shortens the sleep. */
function millisecondsOf({ at, slept, calls }, assumed) {
  const each = { logs: 0, destination: assumed.destinationRequest };
  const time = (list) => total(list, ({ service }) => each[service] ?? assumed.request);
  const before = assumed.invocation + time(calls.filter((call) => call.at === at));
  return Math.max(before, slept) + time(calls.filter((call) => call.at > at));
}

const gigabytesOf = ({ resource }) => resource.MemorySize / 1024;

function usageOf(invocations, assumed, more) {
  const calls = invocations.flatMap((invocation) => invocation.calls);
  return {
    transitions: 0,
    timers: 0,
    invocations: invocations.length,
    requests: calls.filter(({ service }) => service !== 'logs' && service !== 'destination').length,
    destinationRequests: calls.filter(({ service }) => service === 'destination').length,
    readUnits: total(calls, (call) => call.readUnits),
    writeUnits: total(calls, (call) => call.writeUnits),
    decryptions: calls.filter(({ service }) => service === 'ssm').length,
    logBytes: total(calls, ({ service, input }) => (service === 'logs' ? input.text.length : 0)),
    gigabyteMilliseconds: total(invocations, (each) => gigabytesOf(each) * millisecondsOf(each, assumed)),
    ...more,
  };
}

/** Runs the synthesised stack with one channel of five slots a day, and counts what each kind of work used. */
export async function countUsage({ queued, published, card }, assumed) {
  const pds = await startPds();
  const [owner, proxy] = await Promise.all([pds.createAccount(), startProxy(pds.service)]);
  const destination = { type: 'bluesky', handle: owner.handle, service: proxy.service };
  const settings = {
    channels: { posts: { timezone: 'UTC', slots: SLOTS, destination } },
    network: { allowHosts: [LOOPBACK] },
  };
  const assembly = await synth(settings);
  const aws = await openAccount(assembly, '2027-01-04T07:25:00Z');
  const countRequest = () => aws.calls.push({ service: 'destination', at: aws.clock.now() });
  proxy.before('*', countRequest, { times: Infinity });
  const pages = createServer((_, response) => response.end(PAGE)).on('request', countRequest);
  const site = `http://${LOOPBACK}:${await listenOnLoopback(pages)}`;
  try {
    const password = passwordParameter(aws.stack.outputs.SecretsPrefix, owner.handle);
    aws.services.ssm.parameters.set(password, { Type: 'SecureString', Value: owner.password });
    const past = (_, n) =>
      row(site, { publishedAt: new Date(aws.clock.now() - ((n + 1) * DAY) / SLOTS.length).toISOString() });
    const rows = [
      ...Array.from({ length: published }, past),
      ...Array.from({ length: queued }, () => row(site, { card })),
    ];
    await add(userRuntime(aws, settings), { rows: rows.map((data, n) => ({ row: n + 1, data })) });

    // The first slot pays for the login, and the second finds it stored.
    await aws.runUntil('2027-01-04T09:20:00Z');
    await aws.coldStart();
    await aws.runUntil('2027-01-04T10:01:00Z');
    addCapacity(aws.calls);

    const time = (clock) => Date.parse(`2027-01-04T${clock}Z`);
    const isKeeper = ({ resource }) => resource.id.includes('Keeper');
    const round = (clock) =>
      usageOf(
        aws.invocations.filter((each) => isKeeper(each) && each.at === time(clock)),
        assumed,
        { timers: 1 },
      );
    const { state, history } = aws.execution('posts-20270104T093000Z');
    if (state !== 'published') throw new Error(`The slot ended as ${state}.`);
    const steps = aws.invocations.filter((each) => !isKeeper(each) && each.at > time('09:20'));
    return {
      keeperGigabytes: gigabytesOf(aws.invocations.find(isKeeper)),
      // The start and the end are billed as transitions too.
      slot: usageOf(steps, assumed, { transitions: history.length + 2, timers: 1 }),
      quickRound: round('09:41'),
      wholeRound: round('09:45'),
      hourlyRound: round('10:00'),
      // The horizon moves in the first whole round of an hour. At 09:05 it takes in a slot, and at 08:05 none.
      horizonRound: round('08:05'),
      planningRound: round('09:05'),
    };
  } finally {
    await Promise.all([aws.close(), proxy.close(), closeServer(pages)]);
    await pds.close();
    assembly.remove();
  }
}
