// The whole page, drawn from the players' view and the name that this player has tapped.

let shown = null;

/** The name is kept after the # of the address, so it outlasts a reload and is never sent. */
const pinnedName = () => new URLSearchParams(location.hash.slice(1)).get("me");

function pin(name) {
  const hash = name === pinnedName() ? "" : `#${new URLSearchParams({ me: name })}`;
  history.replaceState(null, "", location.pathname + location.search + hash);
  draw(shown);
  if (hash) scrollTo(0, 0);
}

function draw(view) {
  const mine = view.characters.find((who) => who.ours && who.name === pinnedName());
  const focusedName = document.activeElement.dataset.name;
  drawHeading(view, mine);
  drawTurn(view, mine);
  drawWanted(view.wanted, mine);
  drawSides(view, mine);
  drawCards(view, mine);
  drawFeed(view.log);
  if (shown) speak(linesAdded(shown.log, view.log));
  const buttons = [...document.querySelectorAll("button")];
  buttons.find((button) => button.dataset.name === focusedName)?.focus({ preventScroll: true });
  document.querySelector("main").hidden = false;
  fitTheScreen();
  shown = view;
}

/** Nobody scrolls a television. On a phone these parts never overflow, so this does nothing. */
function fitTheScreen() {
  const sheets = byId("sheets");
  sheets.classList.remove("brief");
  sheets.classList.toggle("brief", sheets.scrollHeight > sheets.clientHeight);
  const sides = byId("sides");
  if (sides.scrollHeight > sides.clientHeight) {
    sides.querySelector(".acting")?.scrollIntoView({ block: "nearest" });
  }
}

function drawHeading(view, mine) {
  const title = view.title || view.game;
  document.title = mine?.acting ? `Your turn · ${title}` : title;
  fill(byId("title"), element("span", title));
  const round = view.round && element("b", `Round ${view.round} `);
  fill(byId("clock"), round, element("span", view.clock));
}

function drawTurn(view, mine) {
  const acting = view.characters.find((who) => who.acting);
  const next = view.characters.find((who) => who.next);
  if (!acting) {
    fill(byId("turn"));
    return;
  }
  const isMyTurn = acting === mine;
  const now = isMyTurn ? ["Your turn, ", nameOf(acting)] : [nameOf(acting), "’s turn"];
  const then = next && (next === mine ? [element("b", "You’re next")] : ["Next: ", nameOf(next)]);
  const banner = element("p.banner", element("strong", now), " ", then && element("span", then));
  banner.classList.toggle("yours", isMyTurn);
  fill(byId("turn"), banner);
}

function drawWanted(wanted, mine) {
  const isMine = mine && wanted?.words.startsWith(`${mine.name}, `);
  const label = element("span", isMine ? "Your roll" : "Roll wanted");
  fill(byId("wanted"), wanted && element("p.banner", element("strong", wanted.words), " ", label));
}

function drawSides(view, mine) {
  const rowOf = (who) => row(who, view.round && view.characters.indexOf(who) + 1, who === mine);
  const party = view.characters.filter((who) => who.ours);
  const others = view.characters.filter((who) => !who.ours);
  fill(byId("party"), party.map(rowOf));
  fill(byId("others"), others.map(rowOf));
  fill(byId("zones"), view.zones.map((zone) => element("li", `Radiation: ${zone}`)));
  byId("party").parentElement.hidden = party.length === 0;
  byId("others").parentElement.hidden = others.length === 0;
  byId("hint").hidden = Boolean(mine);
}

/** A phone shows the pinned card above all else, and a wide screen first among the cards. */
function drawCards(view, mine) {
  const rest = view.characters.filter((who) => who.card && who !== mine);
  rest.sort((one, other) => one.name.localeCompare(other.name, "en", { numeric: true }));
  fill(byId("mine"), mine && card(mine, true));
  fill(byId("cards"), mine && card(mine, true), rest.map((who) => card(who, false)));
  byId("sheets").hidden = !mine && rest.length === 0;
}

function drawFeed(log) {
  const line = (words) =>
    /^Round \d+$/.test(words)
      ? element("li.round", `${words} begins`)
      : element("li", words.replaceAll(" → ", "\u00a0→\u00a0"));
  fill(byId("feed"), log.map(line).reverse());
  byId("latest").hidden = log.length === 0;
}

/** The log is a window on the latest lines, so the new one starts with the end of the old. */
function linesAdded(before, after) {
  const startsWith = (lines, start) => start.every((line, place) => line === lines[place]);
  if (startsWith(before, after)) return [];
  // A round in which nothing happened is dropped when the next begins.
  const kept = before.filter((line) => after.includes(line));
  const overlap = kept.findIndex((_, place) => startsWith(after, kept.slice(place)));
  return overlap < 0 ? after.slice(-3) : after.slice(kept.length - overlap);
}

function speak(lines) {
  if (lines.length > 0) byId("news").replaceChildren(...lines.map((line) => element("p", line)));
}

function drawLink(trouble) {
  fill(byId("link"), trouble && element("p", trouble));
  document.body.classList.toggle("stale", Boolean(trouble));
  if (trouble && shown?.wanted) draw({ ...shown, wanted: null });
}

addEventListener("resize", fitTheScreen);
addEventListener("click", (event) => {
  const tapped = event.target.closest("button.row, #cards .card:not(.mine)");
  if (tapped) pin(tapped.dataset.name);
});
