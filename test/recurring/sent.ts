/** What each slot so far has sent, or "-". */
export const sentBy = async (world) =>
  (await world.slots({ since: '2000-01-01', until: new Date(world.clock.now()).toISOString() })).slots.map(
    ({ itemId }) => itemId ?? '-',
  );
