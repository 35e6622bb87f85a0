import { drag, fails } from '../steps';

export default {
  'refused drop': [fails(drag('generic: Delta', 'generic: Alpha', 'before')), { order: undefined }],
  before: [drag('generic: Alpha', 'generic: Delta', 'before'), { order: ['Beta', 'Gamma', 'Alpha', 'Delta'] }],
  after: [drag('generic: Gamma', 'generic: Delta', 'after'), { order: ['Beta', 'Alpha', 'Delta', 'Gamma'] }],
};
