import { Failure } from '../../../domain/errors.ts';
import { openAccount } from '../../../hosts/aws/admin/account.ts';
import { withAdvice } from '../../../hosts/aws/admin/advice.ts';
import { identityOf } from '../../../hosts/aws/admin/identity.ts';
import { neverDeployed, ownStack, type Template } from '../../../hosts/aws/admin/own-stack.ts';
import type { Settings } from '../../../settings/schema.ts';
import type { Outcome } from '../define.ts';
import type { Session } from '../session.ts';
import { previewChanges } from './changes.ts';
import { describePlace, warnIfElsewhere } from './place.ts';

interface Built {
  template: Template;
  /** Where the template is kept, if it is. */
  file: string | null;
  offline: boolean;
}

/** `deploy --dry-run`. It needs no account, and with one it also compares the template and the settings with the stack. */
export async function rehearse(
  session: Session,
  settings: Settings,
  { template, file, offline }: Built,
): Promise<Outcome> {
  const { stackName } = settings.aws;
  const resources = Object.keys(template.Resources).length;
  const { text, ...found } = offline
    ? { text: '' }
    : await compare(session, settings, template).catch(notCompared);
  const built = `The stack ${stackName} would have ${resources} resources.${file ? ` Its template is ${file}.` : ''}`;
  return {
    json: { stack: stackName, resources, template: file, changes: null, ...found, dryRun: true },
    text: () => `${built}\n${text}`.trimEnd(),
  };
}

async function compare(session: Session, settings: Settings, template: Template) {
  const { stackName, region } = settings.aws;
  const account = await openAccount(region);
  const place = { region: account.region, account: (await identityOf(account)).account };
  const where = describePlace({ stackName, ...place });
  const found = await ownStack(account, stackName);
  if (!found || neverDeployed(found)) {
    warnIfElsewhere(session, { stackName, ...place });
    return { ...place, text: `This would create ${where}.` };
  }
  const { changes, text } = await previewChanges(session, account, settings, template);
  return { ...place, changes, text: `This would update ${where}.\n${text}` };
}

function notCompared(error: unknown) {
  if (!(error instanceof Failure)) throw error;
  const why = withAdvice(error).message;
  return { notCompared: why, text: `It was not compared with a deployed stack. ${why}` };
}
