import { KINDS, kindOf } from '../src/destinations/index.ts';
import { Failure } from '../src/domain/errors.ts';
import type { Channel } from '../src/domain/schedule/channel.ts';
import { oneOf } from '../src/domain/text/one-of.ts';
import { describeIssue } from '../src/intake/fields/common.ts';
import { SETTINGS_FILE } from '../src/settings/file.ts';
import { settingsSchema } from '../src/settings/schema.ts';

/** Refuses settings that are wrong anywhere, or that work only on a machine of one's own. */
export function checkDeployable(source: unknown): void {
  const { data, error } = settingsSchema.safeParse(source);
  const messages = data ? [...data.channels.values()].flatMap(whyNotOnAws) : error.issues.map(describeIssue);
  const problems = messages.map((message) => ({ code: 'bad_settings', file: SETTINGS_FILE, message }));
  if (problems.length > 0) throw new Failure('usage', problems);
}

function whyNotOnAws({ name, destination }: Channel): string[] {
  const { rules, runsOnAws } = kindOf(destination);
  if (runsOnAws === true) return [];
  const others = [...KINDS].flatMap(([type, kind]) => (kind.runsOnAws === true ? `"${type}"` : []));
  return [
    `channels.${name}.destination: ${rules.name} cannot be used on AWS, where ${runsOnAws.whyNot}. ` +
      `Give the channel the type ${oneOf(others)}, or run it on your own machine with \`slotline run\`.`,
  ];
}
