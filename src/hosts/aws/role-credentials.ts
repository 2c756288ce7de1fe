import * as z from 'zod';

const variables = z.object({
  AWS_ACCESS_KEY_ID: z.string(),
  AWS_SECRET_ACCESS_KEY: z.string(),
  AWS_SESSION_TOKEN: z.string().optional(),
});

/**
 * Stands in for the SDK's `defaultProvider` in the bundles. Lambda puts the role's credentials in these variables,
 * and the rest of the SDK's chain (profiles, single sign-on, STS) is over 100 kB that could never run.
 */
export const defaultProvider = () => async () => {
  const env = variables.parse(process.env);
  return {
    accessKeyId: env.AWS_ACCESS_KEY_ID,
    secretAccessKey: env.AWS_SECRET_ACCESS_KEY,
    sessionToken: env.AWS_SESSION_TOKEN,
  };
};
