import { choose, expand, fails, set, toggle, type } from '../steps';

export default {
  'missing option': [fails(choose('combobox: Fruit', 'Kiwi'), { code: 'target_not_found' }), { fruit: undefined }],
  select: [choose('combobox: Fruit', 'Grape'), { fruit: 'Grape' }],
  tags: [choose('combobox: Basket', ['Cherry', 'Mango']), { basket: ['Cherry', 'Mango'] }],
  'async autocomplete': [choose('combobox: Town', 'Bern'), { city: 'Bern' }],
  date: [set('group: Due', '2031-04-09'), { due: '2031-04-09' }],
  time: [set('group: Alarm', '18:45'), { alarm: '18:45' }],
  slider: [set('slider: Volume', 73), { volume: 73 }],
  switch: [toggle('switch: Alerts', true), { alerts: true }],
  rating: [toggle('radio: 4 Stars', true), { stars: 4 }],
  menu: [choose('button: Actions', 'Rename'), { command: 'rename' }],
  tree: [expand('treeitem: Documents'), toggle('treeitem: Resume', true), { files: ['cv'] }],
  'number cell': [type('gridcell: 36', '37'), { Ada: 'London 37' }],
  'select cell': [choose('gridcell: Boston', 'Rome'), { Grace: 'Rome 45' }],
};
