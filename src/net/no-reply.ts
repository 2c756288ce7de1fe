import type { NoReply } from './http.ts';

const NEVER_CONNECTED = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$|CERT|^UNABLE_TO_VERIFY/;

export function noReply(timedOut: boolean, systemCode = 'no connection'): NoReply {
  const code = timedOut ? 'timed out' : systemCode;
  return { code, mayHaveArrived: !NEVER_CONNECTED.test(code) };
}
