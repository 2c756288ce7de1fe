/** The library that expands rules is large, and most channels have none. */
export const loadRules = () => import('./rules.ts');
