/** How a sequel follows its original. */
export const RELATIONS = ['continuation', 'correction', 'improvement', 'divergence', 'regression'];
