import { feedsHandler } from '../src/hosts/aws/feeds-handler.ts';

export const handler = feedsHandler();
