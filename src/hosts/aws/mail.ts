import { PublishCommand, SNSClient } from '@aws-sdk/client-sns';
import { forAws, type Notice, subjectOf } from '../../domain/notices/notice.ts';
import { parseSlotId } from '../../domain/slot-run/slot.ts';
import { MINUTE, rfc3339 } from '../../domain/time.ts';
import { titleOf } from '../../notifiers/wording.ts';
import { clientConfig } from './clients.ts';
import type { FunctionEnvironment } from './deployment.ts';
import { failedTo } from './outside.ts';

/** With less warning than this nobody could add stock, and the breach's own message is about to follow. */
const USEFUL_WARNING = 10 * MINUTE;

/** The message that a notice deserves, if any. */
export function mailFor(notice: Notice, stackName: string) {
  const { kind, at, slotId, message, advice, repeat } = forAws(notice);
  const tooLate = kind === 'no_stock' && (parseSlotId(slotId ?? '')?.at ?? at) - at < USEFUL_WARNING;
  if (repeat || tooLate) return undefined;
  const lines = [
    message,
    advice,
    '',
    slotId && `Slot: ${slotId}`,
    `Noticed: ${rfc3339(at)}`,
    `Stack: ${stackName}`,
    slotId && `The whole story: slotline trail ${slotId} --aws`,
  ];
  // SNS refuses a subject with a line break, or of 100 characters, and the notice would never leave the outbox.
  return { Subject: titleOf(notice), Message: lines.filter((line) => line !== undefined).join('\n') };
}

export function topicMailer({ AlarmTopicArn, StackName }: FunctionEnvironment) {
  const sns = new SNSClient(clientConfig());
  return async (notice: Notice): Promise<void> => {
    const mail = mailFor(notice, StackName);
    if (!mail) return;
    await sns
      .send(new PublishCommand({ TopicArn: AlarmTopicArn, ...mail }))
      .catch(failedTo(`publish the notice about ${subjectOf(notice)}`));
  };
}
