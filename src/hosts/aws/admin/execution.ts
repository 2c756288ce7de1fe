import { executionName } from '../../../domain/slot-run/slot.ts';
import type { Store } from '../../../store/engine/port.ts';
import { Transaction } from '../../../store/engine/transaction.ts';
import { readSlot } from '../../../store/rows/slots.ts';
import type { Stack } from './stack.ts';

const CONSOLES: Record<string, string> = {
  'aws-cn': 'console.amazonaws.cn',
  'aws-us-gov': 'console.amazonaws-us-gov.com',
};

export const executionArn = ({ outputs }: Stack, name: string): string =>
  `${outputs.StateMachineArn.replace(':stateMachine:', ':execution:')}:${name}`;

export function executionLink(stack: Stack, name: string): string {
  const arn = executionArn(stack, name);
  const [, partition = '', , region] = arn.split(':');
  const host = CONSOLES[partition] ?? `${region}.console.aws.amazon.com`;
  return `https://${host}/states/home?region=${region}#/v2/executions/details/${arn}`;
}

/** To the slot's latest execution, since each restart has its own. */
export async function slotLink(stack: Stack, store: Store, slotId: string): Promise<string | null> {
  const slot = await readSlot(new Transaction(store), slotId);
  return slot ? executionLink(stack, executionName(slot)) : null;
}
