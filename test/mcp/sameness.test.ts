import { describe, expect, test } from 'vitest';
import { openWorld } from '../support/world.ts';
import { openApi } from '../web/client.ts';
import { connect } from './agent.ts';

const CLOSED = 'The bridge is closed to all traffic this morning';
const OPEN = 'The bridge is open to all traffic this morning';

const FACES = {
  async HTTP() {
    const { world, agent } = await openApi();
    return { world, call: agent.post };
  },
  async MCP() {
    const world = await openWorld('sqlite');
    return { world, ...(await connect(world)) };
  },
};

describe.each(Object.keys(FACES))('over %s', (face) => {
  test('a look-alike draws a note, unless it is of the same series', async () => {
    const { call } = await FACES[face]();
    await call('add', { rows: [{ id: 'closed', text: CLOSED, series: 'Roads' }] });
    expect(await call('add', { rows: [{ text: OPEN }], dryRun: true })).toMatchObject({
      added: 1,
      warnings: [{ other: { id: 'closed' }, message: expect.stringContaining(CLOSED) }],
    });
    expect(await call('add', { rows: [{ text: OPEN, series: 'Roads' }] })).toMatchObject({
      added: 1,
      warnings: [],
    });
  });

  test('a repeat is refused in the words of a program, and goes out once it is allowed', async () => {
    const { world, call } = await FACES[face]();
    await call('add', { rows: [{ text: CLOSED }] });
    await world.runUntil('2027-01-04T10:00Z');

    const [{ check, message }] = (await call('add', { rows: [{ text: CLOSED }] })).problems;
    expect([check, message]).toEqual(['duplicate', expect.stringContaining('"allowRepeat"')]);
    await call('add', { rows: [{ text: CLOSED, allowRepeat: 'It is still closed' }] });
    await world.runUntil('2027-01-04T13:00Z');
    expect(world.files()).toHaveLength(2);
  });
});
