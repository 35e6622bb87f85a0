import { choose, click, fails, open, set, toggle } from '../steps';

export default {
  select: [choose('button: Fruit', 'Cherry'), { Fruit: 'Cherry' }],
  'virtual combobox': [choose('combobox: Item', 'Item 321'), { Item: 'Item 321' }],
  'multiple combobox': [choose('combobox: Basket', ['Banana', 'Mango']), { Basket: ['Banana', 'Mango'] }],
  'date in a format that it does not tell of': [fails(set('combobox: Due', '2031-04-09')), {}],
  date: [set('combobox: Due', '4/9/2031'), { Due: '2031-04-09' }],
  checkbox: [toggle('checkbox: Agree', true), { Agree: true }],
  menu: [open('menuitem: Actions'), click('menuitem: Rename'), { command: 'rename' }],
};
