import * as z from 'zod';

export const usageSchema = z.object({
  transitions: z.number(),
  timers: z.number(),
  invocations: z.number(),
  requests: z.number(),
  destinationRequests: z.number(),
  readUnits: z.number(),
  writeUnits: z.number(),
  decryptions: z.number(),
  logBytes: z.number(),
  gigabyteMilliseconds: z.number(),
});
export type Usage = z.infer<typeof usageSchema>;

/** Lambda's own START, END and REPORT lines. */
const PLATFORM_LOG_BYTES = 350;

/** Each billed thing: how many were used, dollars for a million in us-east-1, and how many a month are free. */
function meters(usage: Usage): [name: string, used: number, price: number, free: number][] {
  return [
    ['Step Functions transitions', usage.transitions, 25, 4000],
    ['DynamoDB write units', usage.writeUnits, 0.625, 0],
    ['DynamoDB read units', usage.readUnits, 0.125, 0],
    ['Lambda GB-seconds', usage.gigabyteMilliseconds / 1000, 13.3334, 400_000],
    ['Lambda invocations', usage.invocations, 0.2, 1e6],
    ['KMS requests', usage.decryptions, 3, 20_000],
    ['Scheduler invocations', usage.timers, 1, 14e6],
    ['Log kilobytes', (usage.logBytes + usage.invocations * PLATFORM_LOG_BYTES) / 1000, 0.5, 5e6],
  ];
}

export const bill = (usage: Usage, { freeTier = false } = {}) =>
  meters(usage).map(([name, used, price, free]) => ({
    name,
    dollars: (Math.max(0, used - (freeTier ? free : 0)) * price) / 1e6,
  }));

/** The sum of each usage, taken so many times. */
export const combine = (...parts: [Usage, times: number][]): Usage =>
  usageSchema.parse(
    Object.fromEntries(
      usageSchema
        .keyof()
        .options.map((key) => [key, parts.reduce((sum, [usage, times]) => sum + usage[key] * times, 0)]),
    ),
  );
