import { fails, type } from '../steps';

export default {
  'cell without an editor': [fails(type('gridcell: Ada', 'Eve')), { cities: undefined }],
  cells: [type('gridcell: London', 'Oslo'), type('gridcell: Boston', 'Rome'), { cities: ['Oslo', 'Rome'] }],
};
