import Aura from '@primeuix/themes/aura';
import {
  AutoComplete,
  Checkbox,
  Column,
  Config,
  DataTable,
  DatePicker,
  InputMask,
  InputNumber,
  InputText,
  MultiSelect,
  Select,
  Slider,
  Tree,
} from 'primevue';
import { people } from './shared/app';
import { mount } from './shared/vue';

const components = {
  Checkbox,
  Column,
  DataTable,
  DatePicker,
  InputMask,
  InputNumber,
  InputText,
  MultiSelect,
  AutoComplete,
  Select,
  Slider,
  Tree,
};
mount(
  `<div style="display: grid; gap: 12px">
    <PSelect aria-label="Item" v-model="m.item" :options="ITEMS.slice(0, 120)" :virtual-scroller-options="{ itemSize: 38 }" />
    <PMultiSelect aria-label="Basket" v-model="m.basket" :options="FRUITS" filter />
    <PAutoComplete aria-label="City" v-model="m.query" :suggestions="cities" @complete="search($event.query)" @option-select="m.city = $event.value" />
    <PDatePicker aria-label="Due" placeholder="mm/dd/yyyy" v-model="m.date" @update:model-value="m.due = $event?.toLocaleDateString?.('sv')" />
    <PInputMask aria-label="Phone" v-model="m.phone" mask="(999) 999-9999" />
    <PInputNumber aria-label="Price" v-model="m.price" mode="currency" currency="USD" locale="en-US" />
    <PSlider aria-label="Volume" v-model="m.volume" />
    <PCheckbox aria-label="Agree" v-model="m.agreed" binary />
    <PTree v-model:selection-keys="m.files" selection-mode="single" :value="[{ key: 'docs', label: 'Documents', children: [{ key: 'cv', label: 'Resume' }] }]" />
    <PDataTable :value="rows" edit-mode="cell" @cell-edit-complete="m.edited = $event.data.city = $event.newValue">
      <PColumn field="name" header="Name" />
      <PColumn field="city" header="Town"><template #editor="{ data }"><PInputText v-model="data.city" autofocus /></template></PColumn>
    </PDataTable>
  </div>`,
  { basket: ['Apple'], volume: 10, price: 5 },
  (app) => {
    app.use(Config, { theme: { preset: Aura } });
    for (const [name, component] of Object.entries(components)) app.component(`P${name}`, component);
  },
  { rows: people() },
);
