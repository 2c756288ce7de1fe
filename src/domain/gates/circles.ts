/**
 * Gives each id a leader, so that two have the same one only if each leads to the other. It is Gabow's search for
 * strong components, which visits every link once. It keeps its own stack, since a chain may be thousands long.
 */
export function circlesOf(ids: Iterable<string>, linksOf: (id: string) => string[]): Map<string, string> {
  const leaders = new Map<string, string>();
  /** The ids that have been reached and have no leader yet, their places, and the places where a circle may begin. */
  const open: string[] = [];
  const places = new Map<string, number>();
  const starts: number[] = [];
  const reach = (id: string) => {
    places.set(id, open.length);
    starts.push(open.length);
    open.push(id);
    return { id, links: linksOf(id) };
  };

  for (const first of ids) {
    const path = places.has(first) ? [] : [reach(first)];
    for (let step = path.at(-1); step; step = path.at(-1)) {
      const next = step.links.pop();
      if (next === undefined) {
        path.pop();
        if (starts.at(-1) !== places.get(step.id)) continue;
        for (const id of open.splice(starts.pop() ?? 0)) leaders.set(id, step.id);
        continue;
      }
      const place = places.get(next);
      if (place === undefined) path.push(reach(next));
      else if (!leaders.has(next)) while ((starts.at(-1) ?? 0) > place) starts.pop();
    }
  }
  return leaders;
}
