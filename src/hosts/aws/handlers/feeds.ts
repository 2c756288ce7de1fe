import { readFeedsJob } from '../../../keeper/jobs/read-feeds.ts';
import { runSideJobs } from '../../../keeper/round.ts';
import { type LambdaContext, openHost } from '../host.ts';

/** Reads the feeds that are due. */
export const feedsHandler =
  ({ invoke } = openHost()) =>
  (_input?: unknown, context?: LambdaContext) =>
    invoke({ requestId: context?.awsRequestId }, async (runtime) => {
      await runSideJobs(runtime, [readFeedsJob]);
      return {};
    });
