import { type Finding, finding } from '../../domain/problems/finding.ts';
import { field, fieldAt, say } from '../../domain/problems/sentence.ts';
import { unknownField } from '../fields/common.ts';
import { nameGivenFields } from '../row.ts';

type Values = Record<string, unknown>;

/** These say which row it is, and so are the same in every channel. */
const OF_THE_ROW = ['id', 'channel', 'channels', 'variants'];
const LANES = ['at', 'plannedFor', 'reserve'];

const isObject = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** What differs in each channel, under the fields' proper names. A text alone stands for `{text}`. */
export function readVariants(given: unknown, channels: string[], complaints: Finding[]): Map<string, Values> {
  const variants = new Map<string, Values>();
  if (!given) return variants;
  if (!isObject(given)) {
    const words = say`${field('variants')} must be an object, such as {"${channels[0] ?? ''}": {"text": "..."}}.`;
    complaints.push(finding('bad_value', words));
    return variants;
  }
  for (const [name, variant] of Object.entries(given)) {
    const refuse = (words: string) =>
      complaints.push(finding('bad_variant', say`${fieldAt(['variants', name])} ${words}`));
    const fields: unknown = typeof variant === 'string' ? { text: variant } : (variant ?? {});
    if (!channels.includes(name)) refuse(`is for none of its channels: ${channels.join(', ')}.`);
    else if (!isObject(fields)) refuse('must be a text, or an object with the fields that differ there.');
    else {
      const { values, problems, unknown } = nameGivenFields(fields);
      for (const { message } of [...problems, ...unknown.map((stranger) => unknownField(stranger))])
        refuse(`is wrong: ${message}`);
      for (const own of OF_THE_ROW.filter((each) => each in values))
        refuse(`cannot have "${own}", which is the whole row's.`);
      variants.set(name, values);
    }
  }
  return variants;
}

/** A variant's fields replace the row's. A time of its own replaces the row's time, of whatever kind. */
export function withVariant(values: Values, variant: Values | undefined): Values {
  if (!variant) return values;
  const isPlaced = LANES.some((lane) => variant[lane]);
  const kept = Object.entries(values).filter(([name]) => !(isPlaced && LANES.includes(name)));
  return { ...Object.fromEntries(kept), ...variant };
}
