import { draftHandler } from '../src/hosts/aws/handlers/draft-check.ts';

export const handler = draftHandler();
