import { articleRules } from '../article-rules.ts';

export const rules = articleRules('GitHub');
