import { choose, click, expand, set, toggle, type } from '../steps';

export default {
  input: [type('textbox: Name', 'Ada'), { name: 'Ada' }],
  select: [choose('combobox: Fruit', 'Mango'), { fruit: 'Mango' }],
  'multiple select': [choose('combobox: Basket', ['Banana', 'Cherry']), { basket: ['Banana', 'Cherry'] }],
  range: [set('slider: Volume', 30), { volume: 30 }],
  switch: [toggle('switch: Alerts', true), { alerts: true }],
  radios: [choose('radiogroup: Size', 'Large'), { size: 'l' }],
  menu: [choose('button: Actions', 'Rename'), { command: 'rename' }],
  tree: [expand('treeitem: Documents'), click('treeitem: Resume'), { file: 'Resume' }],
};
