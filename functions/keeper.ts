import { keeperHandler } from '../src/hosts/aws/keeper-handler.ts';

export const handler = keeperHandler();
