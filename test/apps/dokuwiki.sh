# Logs in as $LOGIN, writes $FIRST on a new page, adds $ADDED, then finds and reads the page.
set -e

uiap-bridge click link "Log In"
uiap-bridge type Username "$LOGIN"
echo "$PASSWORD" | uiap-bridge type Password - --submit

uiap-bridge click link "seed list"
uiap-bridge click link "Create this page"
uiap-bridge type textbox "" "$FIRST"
uiap-bridge fill "Edit summary=First sowing"
uiap-bridge click button Save

uiap-bridge click "Edit this page"
uiap-bridge type textbox "" "$ADDED" --append
uiap-bridge click button Save

# The wiki indexes a page some time after showing it.
for _ in 1 2 3 4 5 6 7 8 9 10; do
  found=$(uiap-bridge type textbox "[F]" salsify --submit | sed -n '/Fulltext results/,$p')
  if [ -n "$found" ]; then break; fi
done
echo "$found"
uiap-bridge click "$(echo "$found" | grep -o '[a-z0-9]* link "seed_list"' | head -1 | cut -d' ' -f1)"
uiap-bridge read
