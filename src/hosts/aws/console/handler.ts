import { resolve } from 'node:path';
import type { Runtime } from '../../../runtime/runtime.ts';
import { DEPLOYED_PAGES } from '../deployment.ts';
import { type LambdaContext, openHost } from '../host.ts';
import { KEEPER_SILENCE } from '../keeper-silence.ts';
import { s3Media } from '../media.ts';
import { answerEvent, type UrlEvent, type WebApp } from './function-url.ts';
import { consoleRuntime } from './runtime.ts';

type CreateApp = (options: {
  runtime: () => Runtime;
  hosts: string[];
  consoleDir: string;
  keeperSilence: number;
}) => WebApp;

/** The console and the API, behind a function URL. The app is made for each request, whose id its log carries. */
export function consoleHandler(createApp: CreateApp) {
  const { invoke } = openHost(s3Media());
  const consoleDir = resolve(process.env.LAMBDA_TASK_ROOT ?? '.', DEPLOYED_PAGES);
  return (event: UrlEvent, context?: LambdaContext) =>
    invoke({ requestId: context?.awsRequestId }, (runtime) => {
      // The URL refers to the function, so the function's environment cannot name the URL. Each event does.
      const hosts = [event.requestContext.domainName];
      return answerEvent(
        createApp({
          runtime: () => consoleRuntime(runtime),
          hosts,
          consoleDir,
          keeperSilence: KEEPER_SILENCE,
        }),
        event,
      );
    });
}
