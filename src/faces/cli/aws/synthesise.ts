import { fileURLToPath } from 'node:url';
import { App } from 'aws-cdk-lib';
import { SlotlineStack } from '../../../../infra/stack.ts';
import { templateSchema } from '../../../hosts/aws/admin/own-stack.ts';

const BUNDLES = fileURLToPath(new URL('dist/functions', import.meta.resolve('slotline/package.json')));

/** Writes a cloud assembly from the functions that came built, with no network. It gives the template and its file. */
export function synthesise(outdir: string, settings: unknown) {
  const app = new App({ outdir, autoSynth: false });
  const stack = new SlotlineStack(app, 'Slotline', { settings, bundles: BUNDLES });
  const { templateFullPath, template } = app.synth().getStackArtifact(stack.artifactId);
  return { file: templateFullPath, template: templateSchema.parse(template) };
}
