import { s3Media } from '../src/hosts/aws/media.ts';
import { stepHandler } from '../src/hosts/aws/step-handler.ts';
import { draftCheck } from '../src/steps/draft-check.ts';

export const handler = stepHandler(draftCheck, s3Media());
