import { createApp, reactive, ref, watch } from 'vue';
import * as shared from './app';

/** Mounts a template whose model `m` the test is told of. */
export function mount(template, initial, prepare, more = {}) {
  const m = reactive(initial);
  const cities = ref([]);
  const search = async (query) => {
    cities.value = await shared.searchCities(query);
  };
  watch(m, () => report(m), { immediate: true });
  const app = createApp({ template, setup: () => ({ ...shared, m, cities, search, ...more }) });
  prepare(app);
  app.mount(shared.root);
}
