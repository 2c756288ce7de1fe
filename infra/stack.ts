import { Stack, type StackProps } from 'aws-cdk-lib';
import type { Construct } from 'constructs';
import { OWN_STACK } from '../src/hosts/aws/deployment.ts';
import { deployableSettings } from './settings.ts';
import { Slotline, type SlotlineProps } from './slotline.ts';

/** Slotline in a stack of its own, by default under the name and in the region that the settings give. */
export class SlotlineStack extends Stack {
  readonly slotline: Slotline;

  constructor(
    scope: Construct,
    id: string,
    { settings: given, bundles, ...props }: SlotlineProps & StackProps,
  ) {
    const { source, settings } = deployableSettings(given);
    super(scope, id, {
      description: OWN_STACK.description,
      stackName: settings.aws.stackName,
      env: { region: settings.aws.region },
      ...props,
    });
    this.addStackTag(OWN_STACK.tag.Key, OWN_STACK.tag.Value);
    this.slotline = new Slotline(this, 'Slotline', { settings: source, bundles });
  }
}
