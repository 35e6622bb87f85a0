import { choose, set, toggle, type } from '../steps';

export default {
  field: [type('textbox: Name', 'Ada'), { name: 'Ada' }],
  select: [choose('combobox: Fruit', 'Cherry'), { fruit: 'Cherry' }],
  slider: [set('slider: Volume', 20), { volume: 20 }],
  checkbox: [toggle('checkbox: Agree', true), { agreed: true }],
  radio: [toggle('radio: Large', true), { large: true }],
  menu: [choose('button: Actions', 'Rename'), { command: 'rename' }],
};
