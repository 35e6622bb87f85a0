import 'react-data-grid/lib/styles.css';
import { DataGrid, renderTextEditor } from 'react-data-grid';
import { people } from './shared/app';
import { mount, useModel } from './shared/react';

const columns = [
  { key: 'name', name: 'Name' },
  { key: 'city', name: 'City', renderEditCell: renderTextEditor },
];
mount(() => {
  const [{ rows }, set] = useModel({ rows: people() });
  function change(next) {
    set('rows')(next);
    report({ cities: next.map(({ city }) => city) });
  }
  return <DataGrid columns={columns} rows={rows} onRowsChange={change} />;
});
