import { draftHandler } from '../src/hosts/aws/draft-handler.ts';

export const handler = draftHandler();
