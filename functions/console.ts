import { createApp } from '../src/faces/web/app.ts';
import { consoleHandler } from '../src/hosts/aws/console/handler.ts';

export const handler = consoleHandler(createApp);
