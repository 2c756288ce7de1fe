import { stepHandler } from '../src/hosts/aws/step-handler.ts';
import { select } from '../src/steps/select.ts';

export const handler = stepHandler(select);
