import type { Problem } from '../errors.ts';
import type { Item } from '../items/item.ts';
import { finding } from '../problems/finding.ts';
import { field, say } from '../problems/sentence.ts';
import type { Channel } from '../schedule/channel.ts';
import type { OptionalField } from '../schedule/destination-rules.ts';

/** One warning for each field that these items were given, and that their destination has no use for. */
export function ignoredFields(items: Item[], { name: channel, rules }: Channel): Problem[] {
  const ignored = (Object.keys(rules.fields) as OptionalField[]).filter(
    (name) => rules.fields[name] === 'ignores',
  );
  return ignored.flatMap((name) => {
    // `card: false` asks for nothing, and gets it.
    const [first, ...more] = items.filter(({ content }) => Boolean(content[name]));
    if (!first) return [];
    const others = more.length > 0 ? ` of this item and ${more.length} more` : '';
    const words = say`${field(name)} is left out${others}: channel ${channel} publishes to ${rules.name}, which has no use for it.`;
    return { ...finding('field_ignored', words), itemId: first.id };
  });
}
