import { createElement, useEffect, useRef, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { root, searchCities } from './app';

export const mount = (App) => createRoot(root).render(createElement(App));

/** State that the test is told of. */
export function useModel(initial) {
  const [model, setModel] = useState(initial);
  useEffect(() => report(model), [model]);
  return [model, (key) => (value) => setModel((old) => ({ ...old, [key]: value }))];
}

export function useCities() {
  const [cities, setCities] = useState([]);
  const latest = useRef();
  function search(query) {
    latest.current = query;
    searchCities(query).then((found) => latest.current === query && setCities(found));
  }
  return [cities, search];
}
