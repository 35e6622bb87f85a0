import { drag, fails } from '../steps';

export default {
  'refused drop': [fails(drag('button: Beta', 'region: Locked')), { Locked: undefined }],
  before: [drag('button: Alpha', 'button: Delta', 'before'), { Open: ['Beta', 'Gamma', 'Alpha', 'Delta'] }],
  'to another list': [
    drag('button: Gamma', 'region: Finished'),
    drag('button: Beta', 'button: Gamma', 'after'),
    { Finished: ['Gamma', 'Beta'] },
  ],
};
