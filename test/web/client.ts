import { createApp } from '../../src/faces/web/app.ts';
import { openWorld } from '../support/world.ts';

/** The app over a world, called in process. `as` makes a token and gives a client that sends it. */
export async function openApi(storeKind = 'sqlite', channel = {}, options = {}) {
  const world = await openWorld(storeKind, channel);
  const app = createApp({ runtime: () => world.runtime, ...options });

  async function as(name, ...scopes) {
    const { token } = await world.createToken({ name, scopes });
    const send = (path, { headers, ...init } = {}) =>
      app.request(`/api/${path}`, { ...init, headers: { authorization: `Bearer ${token}`, ...headers } });
    const read = async (response) => ({ status: response.status, ...(await response.json()) });
    return {
      token,
      send,
      get: async (path) => read(await send(path)),
      post: async (path, input, headers) =>
        read(await send(path, { method: 'POST', body: JSON.stringify(input), headers })),
    };
  }
  return { world, app, as, agent: await as('agent', 'write') };
}
