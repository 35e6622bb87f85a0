import { choose, click, expand, open, set, toggle, type } from '../steps';

export default {
  'option that is chosen': [choose('combobox: Fruit', 'Grape'), choose('combobox: Fruit', 'Grape'), { fruit: 'Grape' }],
  'multiple select': [choose('combobox: Basket', ['Banana', 'Mango']), { basket: ['Banana', 'Mango'] }],
  'async select': [choose('combobox: City', 'Paris'), { city: 'Paris' }],
  date: [set('textbox: Due', '2031-04-09'), { due: '2031-04-09' }],
  calendar: [open('button: Start'), click('button: 17 April 2031'), { start: '2031-04-17' }],
  time: [set('spinbutton: Hours', 18), set('spinbutton: Minutes', 45), { alarm: '18:45' }],
  amount: [type('textbox: Price', '12345.5'), { price: 12345.5 }],
  slider: [set('slider: Volume', 28), { volume: 28 }],
  chip: [toggle('checkbox: Urgent', true), { urgent: true }],
  segments: [choose('radiogroup', 'Large'), { size: 'Large' }],
  menu: [choose('button: Actions', 'Rename'), { command: 'rename' }],
  tree: [expand('treeitem: Documents'), { open: 'docs' }],
};
