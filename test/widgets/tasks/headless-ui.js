import { choose, click, close, open, toggle } from '../steps';

export default {
  listbox: [choose('button: Fruit', 'Mango'), { fruit: 'Mango' }],
  'multiple listbox': [choose('button: Basket', ['Banana', 'Grape']), { basket: ['Banana', 'Grape'] }],
  'virtual combobox': [choose('combobox: Item', 'Item 432'), { item: 'Item 432' }],
  switch: [toggle('switch: Alerts'), { alerts: true }],
  radios: [choose('radiogroup: Plan', 'Team'), { plan: 'Team' }],
  'closed menu': [open('button: Actions'), close('menu'), { command: undefined }],
  menu: [open('button: Actions'), click('menuitem: Rename'), { command: 'rename' }],
};
