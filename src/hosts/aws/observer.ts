import type { Logger } from '@aws-lambda-powertools/logger';
import type { Notice } from '../../domain/notices/notice.ts';
import { rfc3339 } from '../../domain/time.ts';
import type { Observer } from '../../runtime/runtime.ts';
import { alarmingMeasuresOf, type Emit, measuresOf } from './metrics.ts';

export interface Outlets {
  logger: Logger;
  emit: Emit;
  mail(notice: Notice): Promise<void>;
}

/** Fields are picked one by one: a slot also holds its preparation, and an SDK's error may hold a reply's body. */
export const functionObserver = ({ logger, emit, mail }: Outlets): Observer => ({
  transition(slot, event) {
    const { seq, at, from, to, itemId, check, code, message } = event;
    const about = { slotId: slot.id, channel: slot.channel };
    emit(measuresOf(slot, event), about);
    logger.info(message, { ...about, seq, at: rfc3339(at), from, to, itemId, check, code });
  },
  async notify(notice) {
    const { kind, at, channel, slotId, message } = notice;
    emit(alarmingMeasuresOf(notice), { channel, ...(slotId && { slotId }) });
    logger.warn(message, { slotId, channel, notice: kind, at: rfc3339(at) });
    await mail(notice);
  },
  error(text, cause) {
    const { name, message, stack } = cause instanceof Error ? cause : new Error(String(cause));
    logger.error(text, { error: { name, message, stack } });
  },
});
