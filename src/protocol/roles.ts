const set = (roles: string) => new Set(roles.split(' '));

/** Controls whose text is their name. */
export const LABELLED_BY_TEXT = set(
  'button link checkbox radio switch tab option menuitem menuitemcheckbox menuitemradio treeitem heading tooltip',
);

export const FIELDS = set('textbox searchbox combobox spinbutton slider');

/** What a person can operate. */
export const CONTROLS = new Set([
  ...set('button link checkbox radio switch tab option menuitem menuitemcheckbox menuitemradio treeitem'),
  ...FIELDS,
]);

export const DIALOGS = set('dialog alertdialog');

/** What opens over the page and closes again. */
export const SURFACES = new Set([...DIALOGS, ...set('menu listbox')]);

/** Listed with or without a name. */
export const ALWAYS_LISTED = new Set([
  ...CONTROLS,
  ...SURFACES,
  ...set('heading tooltip progressbar meter tablist tree grid treegrid radiogroup menubar iframe'),
]);

export const LISTED_IF_NAMED = set(
  'img form search group region navigation main complementary table tabpanel toolbar list figure article application alert status log',
);

export const SCOPES = new Set([
  ...DIALOGS,
  ...set('form search navigation main banner contentinfo complementary region table grid treegrid tabpanel menu'),
]);

export const ROWS = set('row listitem article');

export const LIVE_REGIONS = set('alert status log');

/** The roles that a graph may hold. A target can name any other of ARIA's too. */
export const ROLES = [
  ...new Set([...ALWAYS_LISTED, ...LISTED_IF_NAMED, ...set('row gridcell columnheader separator text generic')]),
];
