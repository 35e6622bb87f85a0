import 'tabulator-tables/dist/css/tabulator.css';
import { TabulatorFull } from 'tabulator-tables';
import { add, people, put } from './shared/app';

const table = new TabulatorFull(add('<div></div>'), {
  data: people(),
  movableRows: true,
  layout: 'fitColumns',
  columns: [
    { title: 'Name', field: 'name' },
    { title: 'City', field: 'city', editor: 'list', editorParams: { values: ['London', 'Boston', 'Rome'] } },
    { title: 'Age', field: 'age', editor: 'number', validator: 'max:120' },
  ],
});
table.on('cellEdited', (cell) => put(`${cell.getData().name} ${cell.getField()}`, cell.getValue()));
table.on('rowMoved', () =>
  put(
    'order',
    table.getData('active').map(({ name }) => name),
  ),
);
