import { type Note, recallDeployment } from '../../../hosts/local/last-deployment.ts';
import type { Session } from '../session.ts';

/** "Slotline in eu-west-2, in account 123456789012" */
export const describePlace = ({ stackName, region, account }: Note): string =>
  `${stackName} in ${region}${account ? `, in account ${account}` : ''}`;

/** Where this folder was last deployed, if that is somewhere else. */
export function lastDeployedElsewhere(dir: string, { stackName, region, account }: Note): Note | undefined {
  const last = recallDeployment(dir);
  const isSame =
    last?.stackName === stackName && last.region === region && (last.account ?? account) === account;
  return isSame ? undefined : last;
}

/** A forgotten AWS_PROFILE is all it takes to change another stack than the one that was meant. */
export function warnIfElsewhere(session: Session, place: Note): void {
  const last = lastDeployedElsewhere(session.dir, place);
  if (!last) return;
  const message = `This works on the stack ${describePlace(place)}. The folder was last deployed to ${describePlace(last)}.`;
  session.warn({ code: 'other_stack', message });
}
