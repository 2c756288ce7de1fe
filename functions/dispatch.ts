import { carriedFiles } from '../src/hosts/aws/carried-files.ts';
import { stepHandler } from '../src/hosts/aws/handlers/step.ts';
import { openHost } from '../src/hosts/aws/host.ts';
import { dispatch } from '../src/steps/dispatch.ts';

export const handler = stepHandler(dispatch, openHost(carriedFiles));
