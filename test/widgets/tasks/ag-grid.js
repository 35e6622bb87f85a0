import { doubleClick, fails, press, set, toggle, type } from '../steps';

export default {
  'editor by hand': [doubleClick('gridcell: London'), type('textbox', 'Paris'), press('Enter'), { Ada: 'Paris 36' }],
  'text into a cell': [type('gridcell: Boston', 'Rome'), set('gridcell: 45', 46), { Grace: 'Rome 46' }],
  'cell without an editor': [fails(type('gridcell: Ada', 'Eve')), {}],
  selection: [toggle('checkbox @ Grace', true), { selected: ['Grace'] }],
};
