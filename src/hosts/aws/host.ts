import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { Logger } from '@aws-lambda-powertools/logger';
import * as z from 'zod';
import type { Notice } from '../../domain/notices/notice.ts';
import { deliver } from '../../runtime/notices.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { settingsSchema } from '../../settings/schema.ts';
import { awsClients } from './clients.ts';
import { DEPLOYED_SETTINGS, parseEnvironment } from './deployment.ts';
import { topicMailer } from './mail.ts';
import { metricEmitter } from './metrics.ts';
import { functionObserver, type Outlets } from './observer.ts';
import { awsRuntime, type OpenMedia } from './runtime.ts';
import { ssmSecrets } from './secrets.ts';

export interface LambdaContext {
  awsRequestId: string;
}

const ENDINGS: unknown[] = ['published', 'substituted', 'breached', 'skipped', 'unconfirmed', 'removed'];

const awaitsSend = (result: object): boolean => 'next' in result && !ENDINGS.includes(result.next);

const fromSchedule = z.object({ scheduled: z.literal(true) });

export const isFromSchedule = (input: unknown): boolean => fromSchedule.safeParse(input).success;

/** Called as a function loads, so that its connections and logins last from one invocation to the next. */
export function openHost(media?: OpenMedia) {
  const deployment = parseEnvironment(process.env);
  const file = resolve(process.env.LAMBDA_TASK_ROOT ?? '.', DEPLOYED_SETTINGS);
  const source: unknown = JSON.parse(readFileSync(file, 'utf8'));
  const shared: Outlets = {
    logger: new Logger({ serviceName: 'slotline' }),
    emit: metricEmitter(deployment.StackName),
    mail: topicMailer(deployment),
  };
  const settings = settingsSchema.parse(source);
  const clients = awsClients();
  const observer = functionObserver(shared);
  const unfinished: Promise<void>[] = [];
  const secrets = ssmSecrets(clients.ssm, deployment.SecretsPrefix, {
    finishLater: (write) =>
      unfinished.push(write.catch((error: unknown) => observer.error('A login may be repeated.', error))),
  });
  const runtime = awsRuntime({ deployment, settings, media, clients, secrets, observer });

  /**
   * Every line that `run` logs carries `persistentKeys`, and so does the error that ends it. SNS is told only
   * afterwards, and by a step only if its slot has ended. What is left stays in the outbox, for the keeper.
   */
  async function invoke<T extends object>(
    persistentKeys: Record<string, unknown>,
    run: (runtime: Runtime, outlets: Outlets) => Promise<T>,
  ): Promise<T> {
    const outlets = { ...shared, logger: shared.logger.createChild({ persistentKeys }) };
    const observer = functionObserver(outlets);
    const held: Notice[] = [];
    const postpone = (notices: Notice[]) => void held.push(...notices);
    try {
      const result = await run({ ...runtime, observer, postpone }, outlets);
      if (!awaitsSend(result)) await deliver({ ...runtime, observer }, held);
      return result;
    } catch (error) {
      observer.error('The function failed.', error);
      throw error;
    } finally {
      // Lambda freezes whatever is still under way once the handler has answered.
      await Promise.all(unfinished.splice(0));
    }
  }

  return { invoke, source, secrets };
}
