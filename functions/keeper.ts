import { keeperHandler } from '../src/hosts/aws/handlers/keeper.ts';

export const handler = keeperHandler();
