import { choose, drag, fails, type } from '../steps';

export default {
  'number cell': [type('gridcell: 36', '37'), { 'Ada age': 37 }],
  'list cell': [choose('gridcell: Boston', 'Rome'), { 'Grace city': 'Rome' }],
  'moved row': [drag('gridcell: Ada', 'gridcell: Grace', 'after'), { order: ['Grace', 'Ada'] }],
  'invalid value': [fails(type('gridcell: 45', '450')), { 'Grace age': undefined }],
};
