// <chip-face value="25"> is one chip from above. <chip-stack chips="25*2 5"> is a stack, bottom
// first; with `spread` it is laid out to be counted, and with `upright` it is one column, true to
// the chip; with `counted` it is one chip over its number. The nearest data-chip-set gives each
// value's colour, and the height of the piles that it is cut in: "25:#1f8a4c/4".
// A value under 1 is a coin: smaller and of one plain colour, so that it is told from a chip
// whatever the colours, in grey too, and nothing on its side hides the seams that it is counted by.
// Lengths are hundredths of a chip's width.

const IVORY = "#fbf7ea";
const INK = "#15161b";
const UNLISTED_COLOUR = "#77808a";
const SIGN_WIDTHS = { ".": 0.3, K: 0.74, M: 0.86, B: 0.74 };

const TILT = 0.66; // a face's height over its width, seen from a seat
const THICKNESS = 11;
const SPREAD_THICKNESS = 16;
const UPRIGHT_THICKNESS = 13;
const CHIP_EDGE = { spots: 6, share: 0.27 };
const COIN_SIZE = 0.8;
const PILE_HEIGHT = 10;
const FULL_STACK = 20;
const CUT = 5;
const MOST_SPREAD_PER_VALUE = 100;
// Where each of one to four piles stands, the back row first.
const PILE_PLACES = [
  [[0, 0]],
  [[0, 0], [88, 30]],
  [[50, 0], [0, 54], [101, 54]],
  [[0, 0], [101, 0], [30, 62], [131, 62]],
];

function svg(name, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

function luminance(colour) {
  const [red, green, blue] = colour.match(/\w\w/g).map((pair) => (parseInt(pair, 16) / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function readChipSet(element) {
  const listed = element.closest("[data-chip-set]")?.dataset.chipSet ?? "";
  const entries = [...listed.matchAll(/([\d.]+):#([\da-f]{6}|[\da-f]{3})\b(?:\/(\d))?/gi)];
  return new Map(
    entries.map(([, value, hex, cut = CUT]) => [
      Number(value),
      { colour: `#${hex.length === 3 ? hex.replace(/./g, "$&$&") : hex}`, cut: Number(cut) },
    ]),
  );
}

// Abbreviates only where no digit is lost: 2500 is 2.5K, but 1234 stays 1234.
function numeral(value) {
  for (const [size, suffix] of [[1e9, "B"], [1e6, "M"], [1e3, "K"]]) {
    if (value >= size && value % (size / 100) === 0) return `${value / size}${suffix}`;
  }
  return String(value);
}

function designChip(value, chipSet) {
  const { colour, cut } = chipSet.get(value) ?? { colour: UNLISTED_COLOUR, cut: CUT };
  const isPale = luminance(colour) > 0.36;
  const look =
    value < 1
      ? { isCoin: true, size: COIN_SIZE, inlay: colour, print: luminance(colour) > 0.18 ? INK : IVORY }
      : { ...CHIP_EDGE, size: 1, spotColour: isPale ? "#27365f" : IVORY, inlay: IVORY, print: INK };
  return { ...look, colour, cut, isPale, numeral: numeral(value) };
}

function drawCoinFace(coin) {
  const rim = { fill: "none", stroke: coin.print, "stroke-opacity": 0.55, "stroke-width": 2 };
  return [svg("circle", { r: 50, fill: coin.colour }), svg("circle", { r: 49, ...rim }), svg("circle", { r: 41, ...rim })];
}

// A plain inlay keeps the numeral readable whatever colour the house chose.
function drawFace(chip, turn = 0) {
  if (chip.isCoin) return drawCoinFace(chip);
  const ring = (radius, width, share, count) => {
    const period = (2 * Math.PI * radius) / count;
    return svg("circle", {
      r: radius,
      fill: "none",
      stroke: chip.spotColour,
      "stroke-width": width,
      "stroke-dasharray": `${period * share} ${period * (1 - share)}`,
      transform: `rotate(${turn - (180 * share) / count})`,
    });
  };
  return [
    svg("circle", { r: 50, fill: chip.colour }),
    ring(44.5, 11, chip.share, chip.spots),
    ring(36, 1.4, 0.55, 24),
    svg("circle", { r: 32, fill: chip.inlay, stroke: chip.print, "stroke-opacity": 0.3 }),
    svg("circle", {
      r: 49.2,
      fill: "none",
      stroke: chip.isPale ? INK : IVORY,
      "stroke-opacity": 0.4,
      "stroke-width": 1.6,
    }),
  ];
}

function drawNumeral(chip, tallest) {
  const widthInEms = [...chip.numeral].reduce((sum, sign) => sum + (SIGN_WIDTHS[sign] ?? 0.58), 0);
  const size = Math.min(tallest, (chip.isCoin ? 68 : 58) / widthInEms);
  return svg("text", { y: size * 0.355, fill: chip.print, "font-size": size, "text-anchor": "middle" }, chip.numeral);
}

function drawFromAbove(chip) {
  return svg("g", { transform: `scale(${chip.size})` }, ...drawFace(chip), drawNumeral(chip, 44));
}

// The part of a chip's side between two angles; 0 is its right edge and 180 its left.
function sidePath(from, to, thickness) {
  const point = (degrees, drop) => {
    const angle = (degrees * Math.PI) / 180;
    return `${50 * Math.cos(angle)} ${50 * TILT * Math.sin(angle) + drop}`;
  };
  const arc = `A50 ${50 * TILT} 0 0`;
  return `M${point(from, 0)}${arc} 1 ${point(to, 0)}v${thickness}${arc} 0 ${point(from, thickness)}z`;
}

function spotsPath(chip, turn, thickness) {
  const pitch = 360 / chip.spots;
  let spots = "";
  for (let centre = (turn % pitch) - pitch; centre < 180 + pitch; centre += pitch) {
    const from = Math.max(0, centre - (pitch * chip.share) / 2);
    const to = Math.min(180, centre + (pitch * chip.share) / 2);
    if (from < to) spots += sidePath(from, to, thickness);
  }
  return spots;
}

function drawSide(chip, turn, thickness) {
  const side = sidePath(0, 180, thickness);
  // Chips are told apart by the seam between them, which on a black chip has to be light.
  const seam = luminance(chip.colour) < 0.04 ? "#858892" : "#000a";
  return [
    svg("path", { d: side, fill: chip.colour }),
    ...(chip.isCoin ? [] : [svg("path", { d: spotsPath(chip, turn, thickness), fill: chip.spotColour })]),
    svg("path", { d: side, fill: "url(#shade)", stroke: seam, "stroke-width": chip.isCoin ? 3.5 : 1.6 }),
  ];
}

// A covered chip's value, for paper and for anyone who cannot go by its colour.
function drawEdgeNumeral(chip, thickness) {
  const width = 8 + chip.numeral.length * 6;
  const height = thickness - 2.5;
  return svg(
    "g",
    { transform: `translate(0 ${50 * TILT + thickness / 2})` },
    svg("rect", { x: -width / 2, y: -height / 2, width, height, rx: 2, fill: chip.inlay }),
    drawNumeral(chip, height + 1),
  );
}

// (x, y) is the centre of the pile's footprint on the cloth.
function drawPile({ chips, x, y, namesCovered = false }, thickness) {
  return chips.map((chip, level) => {
    // Spots never line up, as in a real pile; that also sets each chip off from the next.
    const turn = 15 + level * 23 + x;
    const sway = ((level * 7) % 3) - 1;
    const layer = svg(
      "g",
      { transform: `translate(${x + sway} ${y - (level + 1) * thickness}) scale(${chip.size} 1)` },
      ...drawSide(chip, turn, thickness),
    );
    if (level === chips.length - 1) {
      const print = svg("g", { transform: "scale(1 .86)" }, drawNumeral(chip, 38));
      layer.append(svg("g", { transform: `scale(1 ${TILT})` }, ...drawFace(chip, turn)), print);
    } else {
      layer.append(svg("ellipse", { rx: 50, ry: 50 * TILT, fill: chip.colour }));
      if (namesCovered && chips[level + 1] !== chip) layer.append(drawEdgeNumeral(chip, thickness));
    }
    return layer;
  });
}

function drawing(left, top, width, height, children) {
  const viewBox = `${left} ${top} ${width} ${height}`;
  const element = svg("svg", { viewBox, part: "drawing", "aria-hidden": true }, ...children);
  element.style.width = `calc(var(--chip-width, 44px) * ${width / 100})`;
  element.style.height = `calc(var(--chip-width, 44px) * ${height / 100})`;
  return element;
}

function drawPiles(piles, thickness) {
  const stops = [[0, 0.4], [0.35, 0.04], [0.65, 0.12], [1, 0.5]];
  const shade = svg(
    "linearGradient",
    { id: "shade" },
    ...stops.map(([offset, opacity]) => svg("stop", { offset, "stop-opacity": opacity })),
  );
  const top = Math.min(...piles.map(({ chips, y }) => y - chips.length * thickness)) - 50 * TILT;
  const bottom = Math.max(...piles.map(({ y }) => y)) + 50 * TILT;
  const width = Math.max(...piles.map(({ x }) => x)) + 100;
  const layers = piles.flatMap((pile) => drawPile(pile, thickness));
  return drawing(-50, top, width, bottom - top, [shade, ...layers]);
}

function cutInto(size, chips) {
  const count = Math.ceil(chips.length / size);
  return Array.from({ length: count }, (_, index) => chips.slice(index * size, (index + 1) * size));
}

function readRuns(text) {
  return text
    .split(/\s+/)
    .map((run) => run.split("*").map(Number))
    .map(([value, count = 1]) => ({ value, count }))
    .filter(({ value, count }) => value > 0 && Number.isInteger(count) && count > 0);
}

// A stack is a picture, not a count: past what its piles hold, the longest runs are drawn shorter.
function drawStack(runs, chipSet) {
  const room = PILE_HEIGHT * PILE_PLACES.length;
  const total = (longest) => runs.reduce((sum, { count }) => sum + Math.min(count, longest), 0);
  let longest = room;
  while (longest > 1 && total(longest) > room) longest -= 1;
  const chips = runs
    .flatMap(({ value, count }) => Array(Math.min(count, longest)).fill(designChip(value, chipSet)))
    .slice(0, room);
  if (!chips.length) return [];

  const piles = cutInto(PILE_HEIGHT, chips);
  const places = PILE_PLACES[piles.length - 1];
  const placed = piles.map((pile, index) => ({ chips: pile, x: places[index][0], y: places[index][1] }));
  return [drawPiles(placed, THICKNESS)];
}

function drawUpright(runs, chipSet) {
  const chips = runs.flatMap(({ value, count }) => Array(count).fill(designChip(value, chipSet)));
  return chips.length ? [drawPiles([{ chips, x: 0, y: 0, namesCovered: true }], UPRIGHT_THICKNESS)] : [];
}

// Each drawing is at most a full stack of one value, so that a line can wrap between them.
function drawSpread(runs, chipSet) {
  const counts = new Map();
  for (const { value, count } of runs) counts.set(value, (counts.get(value) ?? 0) + count);
  return [...counts].flatMap(([value, count]) => {
    const chip = designChip(value, chipSet);
    if (count > MOST_SPREAD_PER_VALUE) return drawTally(chip, count);
    return cutInto(FULL_STACK, Array(count).fill(chip)).map((stack) => {
      const piles = cutInto(chip.cut, stack).map((chips, index) => ({ chips, x: index * 108, y: 0 }));
      return drawPiles(piles, SPREAD_THICKNESS);
    });
  });
}

const timesLabel = (count) => `×${count.toLocaleString("en")}`;

// Too many to lay out: one chip, and how many there are.
function drawTally(chip, count) {
  const label = timesLabel(count);
  const tally = svg("text", { x: 58, y: 14, fill: "currentColor", "font-size": 40 }, label);
  return drawing(-50, -50, 110 + label.length * 23, 100, [drawFromAbove(chip), tally]);
}

// The same, where there is more height than width.
function drawCounted(chip, count) {
  const label = timesLabel(count);
  const width = Math.max(100, label.length * 21);
  const tally = svg("text", { y: 88, fill: "currentColor", "font-size": 40, "text-anchor": "middle" }, label);
  return drawing(-width / 2, -50, width, 145, [drawFromAbove(chip), tally]);
}

class ChipElement extends HTMLElement {
  #label = document.createElement("slot");
  #hasDrawn = false;

  constructor() {
    super();
    this.attachShadow({ mode: "open" });
    this.#label.part = "label";
  }

  connectedCallback() {
    this.#redraw();
  }

  attributeChangedCallback() {
    if (this.#hasDrawn) this.#redraw();
  }

  #redraw() {
    this.shadowRoot.replaceChildren(...this.draw(readChipSet(this)), this.#label);
    this.#hasDrawn = true;
  }
}

class ChipFace extends ChipElement {
  static observedAttributes = ["value"];

  draw(chipSet) {
    const value = Number(this.getAttribute("value"));
    if (!(value > 0)) return [];
    const chip = designChip(value, chipSet);
    return [drawing(-50, -50, 100, 100, [drawFromAbove(chip)])];
  }
}

class ChipStack extends ChipElement {
  static observedAttributes = ["chips", "spread", "upright", "counted"];

  draw(chipSet) {
    const runs = readRuns(this.getAttribute("chips") ?? "");
    if (this.hasAttribute("upright")) return drawUpright(runs, chipSet);
    if (this.hasAttribute("counted")) return runs.map(({ value, count }) => drawCounted(designChip(value, chipSet), count));
    return this.hasAttribute("spread") ? drawSpread(runs, chipSet) : drawStack(runs, chipSet);
  }
}

customElements.define("chip-face", ChipFace);
customElements.define("chip-stack", ChipStack);
