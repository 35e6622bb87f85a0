import { drag, fails } from '../steps';

export default {
  'refused drop': [fails(drag('button: Delta', 'button: Alpha')), { order: ['Alpha', 'Beta', 'Gamma', 'Delta'] }],
  after: [drag('button: Alpha', 'button: Gamma', 'after'), { order: ['Beta', 'Gamma', 'Alpha', 'Delta'] }],
  'before, downwards': [
    drag('button: Beta', 'button: Delta', 'before'),
    { order: ['Gamma', 'Alpha', 'Beta', 'Delta'] },
  ],
};
