import { isTag, referenced } from '../dom/tree';

/** The other elements from which this one's state is read. */
export function informantsOf(element: Element): Element[] {
  const informants = [
    element.localName === 'summary' ? element.parentElement : null,
    isTag(element, 'button') ? element.popoverTargetElement : null,
    ...referenced(element, 'aria-errormessage'),
    ...referenced(element, 'aria-describedby'),
  ];
  return informants.filter((each) => each !== null);
}
