import { choose, expand, set, toggle } from '../steps';

export default {
  select: [choose('combobox: Fruit', 'Cherry'), { fruit: 'Cherry' }],
  'multiple select': [choose('combobox: Basket', ['Banana', 'Mango']), { basket: ['Banana', 'Mango'] }],
  'virtual select': [choose('combobox: Item', 'Item 90'), { item: 'Item 90' }],
  autocomplete: [choose('combobox: City', 'Berlin'), { city: 'Berlin' }],
  slider: [set('slider', 64), { volume: 64 }],
  checkbox: [toggle('checkbox: Agree', true), { agreed: true }],
  radio: [toggle('radio: Large', true), { size: 'l' }],
  menu: [choose('button: Actions', 'Rename'), { command: 'rename' }],
  tree: [expand('treeitem: Documents'), { open: [1] }],
};
