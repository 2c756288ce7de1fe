import * as z from 'zod';

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

export const httpsUrl = z.url({ protocol: /^https$/ });
const loopbackUrl = z.url({ protocol: /^https?$/, hostname: LOOPBACK });

export const isLoopback = (url: string): boolean => loopbackUrl.safeParse(url).success;

/** Whether a password or a token can be sent there without crossing a network in the clear. */
export const isSecure = (url: string): boolean => httpsUrl.safeParse(url).success || isLoopback(url);
