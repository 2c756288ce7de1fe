import type { Store } from './port.ts';

/** The same store, but each read is made once. It is for one decision that looks at the same rows again. */
export function remembering(store: Store): Store {
  const once = <Asked, Answer>(read: (asked: Asked) => Promise<Answer>) => {
    const answers = new Map<string, Promise<Answer>>();
    return (asked: Asked) => {
      const name = JSON.stringify(asked);
      const answer = answers.get(name) ?? read(asked);
      answers.set(name, answer);
      return answer;
    };
  };
  return { ...store, get: once((key) => store.get(key)), query: once((range) => store.query(range)) };
}
