import { type Stack as Described, GetTemplateCommand } from '@aws-sdk/client-cloudformation';
import { parse } from 'yaml';
import * as z from 'zod';
import { Failure } from '../../../domain/errors.ts';
import { OWN_STACK, outputsSchema } from '../deployment.ts';
import { failedTo } from '../outside.ts';
import type { Account } from './account.ts';
import { describeStack, outputsOf } from './stack.ts';

export const templateSchema = z.object({
  Description: z.string().optional(),
  Resources: z.record(z.string(), z.looseObject({ Type: z.string() })),
});
export type Template = z.infer<typeof templateSchema>;

export async function deployedTemplate({ clients }: Account, StackName: string): Promise<Template> {
  const { TemplateBody = '' } = await clients.cloudFormation
    .send(new GetTemplateCommand({ StackName }))
    .catch(failedTo(`read the template of the stack ${StackName}`));
  return templateSchema.parse(parse(TemplateBody));
}

/** CloudFormation gives these states only to a stack whose creation failed, and which so never held a post. */
export const neverDeployed = ({ StackStatus }: Described): boolean =>
  StackStatus === 'ROLLBACK_COMPLETE' || StackStatus === 'ROLLBACK_FAILED';

/** The stack of this name, if there is one. Another app's is refused: replacing it would delete whatever else it holds. */
export async function ownStack(account: Account, name: string): Promise<Described | undefined> {
  const found = await describeStack(account, name);
  // In review, a stack has no template yet.
  if (!found || found.StackStatus === 'REVIEW_IN_PROGRESS') return undefined;
  if (await isOurs(account, name, found)) return found;
  throw new Failure(
    'usage',
    `The stack ${name} in ${account.region} was made by something else, so it is left alone. Deploy or remove it from its own app, or choose another aws.stackName.`,
  );
}

/**
 * By its tag, or else by its outputs. Those alone are not enough, since an app that holds the construct has them too,
 * so an untagged stack must also have our description. Emulators keep that only in the template.
 */
async function isOurs(account: Account, name: string, found: Described): Promise<boolean> {
  const { tag, description } = OWN_STACK;
  if (found.Tags?.some(({ Key, Value }) => Key === tag.Key && Value === tag.Value)) return true;
  if (!outputsSchema.safeParse(outputsOf(found)).success && !neverDeployed(found)) return false;
  return (found.Description || (await deployedTemplate(account, name)).Description) === description;
}
