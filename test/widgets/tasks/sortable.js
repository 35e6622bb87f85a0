import { drag, fails } from '../steps';

export default {
  after: [drag('text: Alpha', 'text: Gamma', 'after'), { Open: ['Beta', 'Gamma', 'Alpha', 'Delta'] }],
  'to another list': [drag('text: Delta', 'list: Finished'), { Finished: ['Delta'] }],
  'by pointer events': [drag('text: Three', 'text: One', 'before'), { Steps: ['Three', 'One', 'Two'] }],
  'to a list that refuses': [fails(drag('text: Two', 'list: Finished')), {}],
};
