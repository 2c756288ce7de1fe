import { articleRules } from '../articles/rules.ts';

export const rules = articleRules('a folder');
