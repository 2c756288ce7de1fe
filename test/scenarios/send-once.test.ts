import { describe } from 'vitest';
import { sendingOnce } from './send-once.ts';

describe('sending once on sqlite', () => sendingOnce('sqlite'));
