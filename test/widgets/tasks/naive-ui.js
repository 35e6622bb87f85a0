import { choose, expand, fails, set, toggle } from '../steps';

export default {
  select: [choose('generic: Fruit', 'Cherry'), { fruit: 'Cherry' }],
  'multiple select': [choose('generic: Apple', ['Banana', 'Mango']), { basket: ['Banana', 'Mango'] }],
  'virtual select': [choose('generic: Item', 'Item 55'), { item: 'Item 55' }],
  autocomplete: [choose('textbox: City', 'Bern'), { city: 'Bern' }],
  date: [set('textbox: Due', '2031-04-09'), { due: '2031-04-09' }],
  'number out of range': [fails(set('textbox: Amount', 70)), {}],
  slider: [set('slider', 31), { volume: 31 }],
  checkbox: [toggle('checkbox: Agree', true), { agreed: true }],
  radio: [toggle('radio: Large', true), { size: 'l' }],
  menu: [choose('button: Actions', 'Rename'), { command: 'rename' }],
  'tree that does not say what is expanded': [
    fails(expand('generic: Documents'), { detail: { reason: 'wrong_kind' } }),
    { open: [] },
  ],
};
