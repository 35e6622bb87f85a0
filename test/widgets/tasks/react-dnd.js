import { expect } from 'vitest';
import { drag, fails } from '../steps';

export default {
  'refused drop': [fails(drag('generic: Alpha', 'region: Photos')), { order: ['Alpha', 'Beta', 'Gamma', 'Delta'] }],
  'after, upwards': [drag('generic: Delta', 'generic: Alpha', 'after'), { order: ['Alpha', 'Delta', 'Beta', 'Gamma'] }],
  bin: [drag('generic: Alpha', 'region: Archive'), { order: expect.not.arrayContaining(['Alpha']) }],
};
