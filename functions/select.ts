import { stepHandler } from '../src/hosts/aws/handlers/step.ts';
import { select } from '../src/steps/select.ts';

export const handler = stepHandler(select);
