export async function timed<T>(run: () => Promise<T>) {
  const began = performance.now();
  const result = await run();
  return { result, ms: Math.round(performance.now() - began) };
}
