import { carriedFiles } from '../src/hosts/aws/carried-files.ts';
import { openHost } from '../src/hosts/aws/host.ts';
import { stepHandler } from '../src/hosts/aws/step-handler.ts';
import { dispatch } from '../src/steps/dispatch.ts';

export const handler = stepHandler(dispatch, openHost(carriedFiles));
