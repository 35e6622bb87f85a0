import { choose, set, toggle, type } from '../steps';

export default {
  'segmented date': [set('group: Due', '2031-04-09'), { due: '2031-04-09' }],
  'one segment': [set('spinbutton: year', 2040), { due: '2040-04-09' }],
  'segmented time': [set('group: Alarm', '18:45'), { alarm: '18:45:00' }],
  select: [choose('button: Fruit', 'Cherry'), { fruit: 'Cherry' }],
  combobox: [choose('combobox: Snack', 'Grape'), { snack: 'Grape' }],
  number: [type('textbox: Amount', '1200'), { amount: '1200' }],
  slider: [set('slider: Volume', 42), { volume: '42' }],
  checkbox: [toggle('checkbox: Agree', true), { agreed: 'true' }],
};
