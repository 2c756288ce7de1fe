import { uploadVideosJob } from '../../../keeper/jobs/upload-videos.ts';
import { runSideJobs } from '../../../keeper/round.ts';
import { draftCheck } from '../../../steps/draft-check.ts';
import { isFromSchedule, type LambdaContext, openHost } from '../host.ts';
import { s3Media } from '../media.ts';
import { stepHandler } from './step.ts';

/** Runs the drafting checks. Only its function reads both the bucket and the logins, so a schedule also has it upload videos. */
export function draftHandler(host = openHost(s3Media())) {
  const step = stepHandler(draftCheck, host);
  return (input: unknown, context?: LambdaContext) =>
    isFromSchedule(input)
      ? host.invoke({ requestId: context?.awsRequestId }, async (runtime) => {
          await runSideJobs(runtime, [uploadVideosJob]);
          return {};
        })
      : step(input, context);
}
