import { FORMAT } from '../../store/engine/port.ts';
import type { RowKind } from '../../store/migrations/migration.ts';
import { upgrade } from '../../store/migrations/upgrade.ts';

type Fields = Record<string, unknown>;

/** A record of an export at `format`, with each row in it upgraded as the store would. It may throw on a malformed one. */
export function upgradeRecord(record: Fields, format: number): Fields {
  if (format === FORMAT) return record;
  const one = (kind: RowKind, data: unknown) => upgrade(kind, data, format);
  const each = (kind: RowKind, list: unknown) => (list as unknown[]).map((data) => one(kind, data));
  const story = (old: Fields) => ({
    ...old,
    slot: one('slot', old.slot),
    trail: each('slotEvent', old.trail),
  });
  const { type, item, trail, heldBy } = record;
  switch (type) {
    case 'channel':
      return one('channelState', record) as Fields;
    case 'slot':
      return story(record);
    case 'item':
      return {
        ...record,
        item: one('item', item),
        trail: each('itemEvent', trail),
        heldBy: heldBy && story(heldBy as Fields),
      };
    default:
      return record;
  }
}
