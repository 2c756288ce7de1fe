// Two branches, so that a function may write its logins and yet never a password.

export const passwordParameter = (prefix: string, name: string): string => `${prefix}/passwords/${name}`;

export const stateParameter = (prefix: string, name: string): string => `${prefix}/state/${name}`;
