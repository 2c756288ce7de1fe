import { describe } from 'vitest';
import { sendingOnce } from '../scenarios/send-once.ts';

describe('sending once on dynamodb', () => sendingOnce('dynamodb'));
