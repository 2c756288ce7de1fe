import * as z from 'zod';
import { table } from '../../src/faces/cli/render/table.ts';
import { bill, combine, type Usage, usageSchema } from './aws-prices.ts';

/** The stand-ins belong to the tests and have no types, so what they count is checked as it comes in. */
const COUNTER = new URL('../../test/support/aws/usage.ts', import.meta.url).href;

const countsSchema = z.object({
  keeperGigabytes: z.number(),
  slot: usageSchema,
  quickRound: usageSchema,
  wholeRound: usageSchema,
  hourlyRound: usageSchema,
  horizonRound: usageSchema,
  planningRound: usageSchema,
});

/** A week's stock, and a history that fills the default `siblingWindow` of 90 days. */
const CHANNEL = { queued: 35, published: 450 };
/** Durations cannot be measured away from AWS, so these are assumed. */
const MILLISECONDS = { invocation: 50, request: 10, destinationRequest: 150 };
const SLOTS_A_MONTH = 5 * 30;
const HOURS_A_MONTH = 24 * 30;

export async function run(): Promise<void> {
  const { countUsage } = await import(COUNTER);
  const count = async (card: boolean) =>
    countsSchema.parse(await countUsage({ ...CHANNEL, card }, MILLISECONDS));
  const { keeperGigabytes, ...counts } = await count(false);
  const { slot: withCard } = await count(true);
  const planning = combine([counts.planningRound, 1], [counts.horizonRound, -1]);
  const slot = combine([counts.slot, 1], [planning, 1]);
  const keeperHour = combine(
    [counts.quickRound, 48],
    [counts.wholeRound, 10],
    [counts.hourlyRound, 1],
    [counts.horizonRound, 1],
  );

  const work = [counts.slot, withCard, planning, counts.quickRound, counts.wholeRound, counts.hourlyRound];
  print([
    ['counted', 'clean slot', 'with a card', 'planning it', 'idle round', 'every 5th', 'hourly'],
    ...usageSchema.keyof().options.map((key) => [key, ...work.map((usage) => String(usage[key]))]),
  ]);

  const month = combine([slot, SLOTS_A_MONTH], [keeperHour, HOURS_A_MONTH]);
  // One more channel adds no round, and no heartbeat. It adds one read to an idle round, and what longer rounds do.
  const beyondIdle = combine([keeperHour, 1], [counts.quickRound, -60]);
  const watching: Usage = {
    ...beyondIdle,
    readUnits: beyondIdle.readUnits + 60,
    requests: beyondIdle.requests + 60,
    gigabyteMilliseconds: beyondIdle.gigabyteMilliseconds + 60 * MILLISECONDS.request * keeperGigabytes,
  };
  const bills = [
    bill(month, { freeTier: true }),
    bill(month),
    bill(combine([slot, 1e6])),
    bill(combine([withCard, 1e6], [planning, 1e6])),
    bill(combine([watching, HOURS_A_MONTH * 1000])),
  ];
  const dollars = (amount = 0) => `$${amount.toFixed(2)}`;
  print([
    [
      'billed',
      'month, free tiers',
      'month, none',
      'million slots',
      'with cards',
      'keeping 1,000 channels a month',
    ],
    ...bill(slot).map(({ name }, line) => [name, ...bills.map((each) => dollars(each[line]?.dollars))]),
    ['Total', ...bills.map((each) => dollars(each.reduce((sum, line) => sum + line.dollars, 0)))],
  ]);
}

function print([names = [], ...rows]: string[][]): void {
  const named = rows.map((row) => Object.fromEntries(names.map((name, column) => [name, row[column]])));
  console.log(`${table(process.stdout, named)}\n`);
}
