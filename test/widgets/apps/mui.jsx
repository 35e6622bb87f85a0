import * as M from '@mui/material';
import { DataGrid } from '@mui/x-data-grid';
import { DatePicker, LocalizationProvider, TimeField } from '@mui/x-date-pickers';
import { AdapterDayjs } from '@mui/x-date-pickers/AdapterDayjs';
import { SimpleTreeView, TreeItem } from '@mui/x-tree-view';
import { useState } from 'react';
import { FRUITS, people, put, run } from './shared/app';
import { mount, useCities } from './shared/react';

const second = (key) => (_, value) => put(key, value);
const field = (label) => (params) => <M.TextField {...params} label={label} />;
const rows = people();
const columns = [
  { field: 'name' },
  { field: 'city', editable: true, type: 'singleSelect', valueOptions: ['London', 'Boston', 'Rome'] },
  { field: 'age', editable: true, type: 'number' },
];
function save(row) {
  put(row.name, `${row.city} ${row.age}`);
  return row;
}

mount(() => {
  const [cities, search] = useCities();
  const [anchor, setAnchor] = useState(null);
  return (
    <M.Stack spacing={2}>
      <M.TextField select label="Fruit" defaultValue="Apple" onChange={({ target }) => put('fruit', target.value)}>
        {FRUITS.map((fruit) => (
          <M.MenuItem key={fruit} value={fruit}>
            {fruit}
          </M.MenuItem>
        ))}
      </M.TextField>
      <M.Autocomplete
        multiple
        options={FRUITS}
        defaultValue={['Apple']}
        onChange={second('basket')}
        renderInput={field('Basket')}
      />
      <M.Autocomplete
        options={cities}
        onInputChange={(_, query) => search(query)}
        onChange={second('city')}
        renderInput={field('Town')}
      />
      <LocalizationProvider dateAdapter={AdapterDayjs}>
        <DatePicker label="Due" onChange={(day) => put('due', day?.format('YYYY-MM-DD'))} />
        <TimeField label="Alarm" onChange={(time) => put('alarm', time?.format('HH:mm'))} />
      </LocalizationProvider>
      <M.Slider aria-label="Volume" defaultValue={10} onChangeCommitted={second('volume')} />
      <M.FormControlLabel label="Alerts" control={<M.Switch onChange={second('alerts')} />} />
      <M.Rating onChange={second('stars')} />
      <M.Button onClick={({ currentTarget }) => setAnchor(currentTarget)}>Actions</M.Button>
      <M.Menu anchorEl={anchor} open={Boolean(anchor)} onClose={() => setAnchor(null)} onClick={() => setAnchor(null)}>
        <M.MenuItem onClick={() => run('rename')}>Rename</M.MenuItem>
      </M.Menu>
      <SimpleTreeView checkboxSelection multiSelect onSelectedItemsChange={second('files')}>
        <TreeItem itemId="docs" label="Documents">
          <TreeItem itemId="cv" label="Resume" />
        </TreeItem>
      </SimpleTreeView>
      <DataGrid rows={rows} columns={columns} processRowUpdate={save} hideFooter />
    </M.Stack>
  );
});
