import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { Failure } from '../../domain/errors.ts';
import { withAdvice } from '../../hosts/aws/admin/advice.ts';
import { isKeeperAlive } from '../../operations/doctor/keeper.ts';
import { apiRoutes } from './api.ts';
import { type Authenticated, authenticate, type RuntimeSource, type SignIn } from './auth.ts';
import { LOOPBACK, ownSiteOnly, safeHeaders } from './guards.ts';
import { Refusal, statusOf } from './refusal.ts';

export interface AppOptions {
  /** Asked at each request, so that a change of settings applies at once. */
  runtime: RuntimeSource;
  /** The names, without ports, that a request's Host may have. By default, those of loopback. */
  hosts?: readonly string[];
  /** The folder of the built console. */
  consoleDir?: string;
  signIn?: SignIn;
  /** How long the keeper may be silent and still count as alive. By default, as on one machine. */
  keeperSilence?: number;
}

const builtConsole = () =>
  fileURLToPath(new URL('dist/console', import.meta.resolve('slotline/package.json')));

/** The console's files and the API, as a function from a request to a response. It listens nowhere. */
export function createApp({
  runtime,
  hosts = LOOPBACK,
  consoleDir = builtConsole(),
  signIn,
  keeperSilence,
}: AppOptions) {
  const app = new Hono<Authenticated>();
  app.use(safeHeaders, ownSiteOnly(hosts), async (c, next) => {
    c.header('Cache-Control', c.req.path.startsWith('/api/') ? 'no-store' : 'no-cache');
    await next();
  });
  // A monitor has no token, so this says nothing else.
  app.get('/api/health', async (c) => {
    const ok = await isKeeperAlive(await runtime(), keeperSilence);
    return c.json({ ok }, ok ? 200 : 503);
  });
  app.use('/api/*', authenticate(runtime, signIn));
  app.route('/api', apiRoutes());

  // The files hold no data, and the page must load before it can send its token.
  const isBuilt = existsSync(consoleDir);
  if (isBuilt) app.get('*', serveStatic({ root: consoleDir }));
  app.all('*', () => {
    throw new Refusal(
      404,
      isBuilt ? 'There is no such page.' : 'The console is not built. Run `npm run build`.',
    );
  });

  app.onError((error, c) => {
    if (!(error instanceof Failure)) {
      // Its message may name this machine's files, so only the log gets it.
      if (c.var.runtime) c.var.runtime.observer.error(`${c.req.method} ${c.req.routePath} failed.`, error);
      else console.error(error);
      return c.json(
        {
          ok: false,
          problems: [{ code: 'outside', message: "Something failed. The server's log says what." }],
        },
        500,
      );
    }
    const status = statusOf(error);
    if (status === 401) c.header('WWW-Authenticate', 'Bearer');
    return c.json({ ok: false, ...error.details, problems: withAdvice(error).problems }, status);
  });
  return app;
}
