import { AllCommunityModule, createGrid, ModuleRegistry } from 'ag-grid-community';
import { add, people, put } from './shared/app';

ModuleRegistry.registerModules([AllCommunityModule]);
createGrid(add('<div style="height: 260px"></div>'), {
  rowData: people(),
  rowSelection: { mode: 'multiRow' },
  columnDefs: [{ field: 'name' }, { field: 'city', editable: true }, { field: 'age', editable: true }],
  onCellValueChanged: ({ data }) => put(data.name, `${data.city} ${data.age}`),
  onSelectionChanged: ({ api }) =>
    put(
      'selected',
      api.getSelectedRows().map(({ name }) => name),
    ),
});
