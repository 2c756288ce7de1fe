import type { Diagnosis } from './kind.ts';
import type { Unavailable } from './port.ts';

export const logInAdvice = (flag: string): string => `Run \`slotline login${flag}\`.`;

/** The doctor could not get in. `ifRefused` is the fix if the secret was at fault. */
export const shutOut = (place: string, { cause, reason }: Unavailable, ifRefused: string): Diagnosis => ({
  status: 'fail',
  message: `${place}: ${reason}`,
  fix: cause === 'login_failed' ? ifRefused : 'Check the service and the network, and try again.',
});
