// Asking for the players' view, over and over.

const VIEW_ADDRESS = `${location.origin}${location.pathname.replace(/\.html$/, "")}.json`;
const PAUSE = 400; // milliseconds between one answer and the next request
const PATIENCE = 4000;
const LINK_DOWN = "The link is down, so this may be out of date. Reconnecting…";
const NOT_SHARED = "Waiting for the GM…";

async function fetchView() {
  const asking = new AbortController();
  setTimeout(() => asking.abort(), PATIENCE);
  const response = await fetch(VIEW_ADDRESS, { cache: "no-store", signal: asking.signal });
  if (response.status === 404 || response.status === 503) return null;
  const view = await response.json();
  // A static server goes on handing out the notice of a console that died. Its own clock tells.
  const now = Date.parse(response.headers.get("Date")) / 1000;
  return view.wanted?.until <= now ? { ...view, wanted: null } : view;
}

async function poll() {
  try {
    const view = await fetchView();
    if (view && JSON.stringify(view) !== JSON.stringify(shown)) draw(view);
    drawLink(view ? "" : NOT_SHARED);
  } catch {
    drawLink(LINK_DOWN);
  }
  setTimeout(poll, PAUSE);
}

poll();
