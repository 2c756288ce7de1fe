import { feedsHandler } from '../src/hosts/aws/handlers/feeds.ts';

export const handler = feedsHandler();
