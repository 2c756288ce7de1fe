import type { Attachments } from '../../destinations/attachments.ts';
import { destinations } from '../../destinations/index.ts';
import type { Blobs, Clock, Secrets } from '../../domain/ports.ts';
import { SECOND } from '../../domain/time.ts';
import { systemClock } from '../../runtime/clock.ts';
import type { Observer, Runtime } from '../../runtime/runtime.ts';
import type { Settings } from '../../settings/schema.ts';
import { dynamoStore } from '../../store/engine/dynamodb.ts';
import { type AwsClients, awsClients } from './clients.ts';
import type { Deployment } from './deployment.ts';
import { fetchWithAddresses } from './feed-addresses.ts';
import { ssmSecrets } from './secrets.ts';
import { schedulerTimers } from './timers.ts';

export type OpenMedia = (
  deployment: Deployment,
  settings: Settings,
) => { blobs: Blobs; attachments?: Attachments };

export interface AwsRuntimeOptions {
  deployment: Deployment;
  settings: Settings;
  /** The caller's choice: a function logs to stdout, which a command must keep for its answer. */
  observer: Observer;
  /** Left out by the functions that never touch an image, to keep them small. */
  media?: OpenMedia;
  clients?: AwsClients;
  clock?: Clock;
  secrets?: Secrets;
}

const noAccess = () => Promise.reject(new Error('This function has no access to images.'));
export const NO_BLOBS: Blobs = { put: noAccess, get: noAccess, write: noAccess, read: noAccess };
const noMedia: OpenMedia = () => ({ blobs: NO_BLOBS });

export function awsRuntime(options: AwsRuntimeOptions): Runtime {
  const {
    deployment,
    settings,
    observer,
    media = noMedia,
    clients = awsClients(),
    clock = systemClock,
    secrets = ssmSecrets(clients.ssm, deployment.SecretsPrefix, { clock }),
  } = options;
  const tables = { slots: deployment.SlotTable, queue: deployment.QueueTable };
  const { blobs, attachments } = media(deployment, settings);
  return {
    settings,
    observer,
    blobs,
    clock,
    store: dynamoStore({ client: clients.dynamodb, tables, clock }),
    timers: schedulerTimers({ clients, deployment, clock }),
    destination: destinations({ secrets, clock, blobs, attachments, dir: process.cwd() }),
    fetch: fetchWithAddresses(settings.feeds, secrets, deployment.SecretsPrefix),
    attend: () => clock.sleepUntil(clock.now() + SECOND / 2),
    // For a cold start and a few reads. Preparing is done by then, and every second of this is billed.
    wakeEarly: 3 * SECOND,
    // Scheduler may be a minute late, and a cold start follows that.
    stallAfter: 75 * SECOND,
  };
}
