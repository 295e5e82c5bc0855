"use strict";
// Without this script the page is the last map and a list of every step. It adds the slider.

const PLAY_MS = 1400;
const byId = (id) => document.getElementById(id);
const [slider, list, plate] = ["slider", "steps", "plate"].map(byId);

/** A long game's steps come deflated. */
async function unpack() {
  for (const packed of list.querySelectorAll(".packed")) {
    const bytes = Uint8Array.from(atob(packed.content.textContent), (c) => c.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    packed.outerHTML = await new Response(stream).text();
  }
}

const clock = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function localiseTimes() {
  for (const time of document.querySelectorAll("time")) {
    time.textContent = clock.format(new Date(time.dateTime));
  }
}

/** Most maps are patches on the one before, so they are laid on a canvas from the last whole one. */
class Maps {
  frames = [...byId("maps").content.children, plate.firstElementChild];
  changes = byId("map").dataset.changes.split(",").map(Number);
  canvas = document.createElement("canvas");
  laid = -1;
  wanted = -1;
  busy = false;

  constructor(titles) {
    this.titles = titles;
    this.canvas.role = "img";
    plate.replaceChildren(this.canvas);
    plate.tabIndex = 0;
    plate.onclick = (event) => this.zoom(event);
    plate.onkeydown = (event) => event.key === "Enter" && plate.classList.toggle("zoomed");
  }

  zoom({ offsetX, offsetY }) {
    const { clientWidth, clientHeight, width, height } = this.canvas;
    plate.classList.toggle("zoomed");
    plate.scrollLeft = (offsetX / clientWidth) * width - plate.clientWidth / 2;
    plate.scrollTop = (offsetY / clientHeight) * height - plate.clientHeight / 2;
  }

  show(place) {
    const at = this.frames.findLastIndex((frame) => frame.dataset.place <= place);
    const frame = this.frames[at];
    plate.hidden = !frame;
    if (!frame) {
      byId("caption").textContent = "No map is kept from before this game was imported.";
      return;
    }
    const drawn = Number(frame.dataset.place);
    const isCurrent = drawn === this.changes.findLast((change) => change <= place);
    byId("caption").textContent = isCurrent
      ? "Press the map to enlarge it."
      : `The nearest map that was kept: ${this.titles[drawn].toLowerCase()}.`;
    this.canvas.ariaLabel = frame.alt;
    this.wanted = at;
    if (!this.busy) this.catchUp();
  }

  async catchUp() {
    plate.ariaBusy = this.busy = true;
    while (this.laid !== this.wanted) {
      const at = this.wanted;
      const whole = this.frames.findLastIndex((frame, n) => n <= at && !frame.dataset.x);
      const from = whole <= this.laid && this.laid < at ? this.laid + 1 : whole;
      const frames = this.frames.slice(from, at + 1);
      const images = await Promise.all(frames.map(load));
      frames.forEach(({ dataset: { x, y } }, n) => {
        if (!x) Object.assign(this.canvas, { width: images[n].width, height: images[n].height });
        this.canvas.getContext("2d").drawImage(images[n], x ?? 0, y ?? 0);
      });
      this.laid = at;
    }
    plate.ariaBusy = this.busy = false;
  }
}

function load(frame) {
  const image = Object.assign(new Image(), { src: frame.getAttribute("src") });
  return new Promise((loaded) => (image.onload = () => loaded(image)));
}

function moveCursors(place) {
  for (const cursor of document.querySelectorAll(".cursor")) {
    const { first, last, width } = cursor.dataset;
    const along = Math.min(1, Math.max(0, (place - first) / (last - first)));
    cursor.setAttribute("transform", `translate(${along * width})`);
    cursor.style.visibility = "visible";
  }
}

function listOverrides(steps, titles, go) {
  steps.forEach((step, place) => {
    if (!step.classList.contains("override")) return;
    const mark = byId("marks").appendChild(document.createElement("i"));
    mark.style.left = `${(100 * place) / slider.max}%`;
    const link = Object.assign(document.createElement("button"), { textContent: titles[place] });
    link.onclick = () => {
      go(place);
      slider.focus();
      step.scrollIntoView({ block: "center" });
    };
    const item = byId("overrides").lastElementChild.appendChild(document.createElement("li"));
    item.append(link, " ", gist(step));
    byId("overrides").hidden = false;
  });
}

/** A step's first line. */
function gist(step) {
  const nodes = [...(step.querySelector("p")?.childNodes ?? [])];
  const end = nodes.findIndex((node) => node.nodeName === "BR");
  return nodes.slice(0, end < 0 ? undefined : end).map((node) => node.textContent).join("");
}

async function begin() {
  list.classList.add("sliding");
  await unpack();
  localiseTimes();
  const steps = [...list.querySelectorAll("article")];
  const titles = steps.map((step) => step.querySelector("h2").textContent);
  const maps = new Maps(titles);
  const isSliding = () => list.classList.contains("sliding");
  let current = steps[0];
  let timer = null;

  function show(wanted) {
    slider.value = wanted;
    const place = slider.valueAsNumber;
    current.classList.remove("current");
    (current = steps[place]).classList.add("current");
    slider.ariaValueText = titles[place];
    byId("where").textContent = titles[place].replace("In secret, after step", "After");
    maps.show(place);
    moveCursors(place);
    if (!isSliding()) current.scrollIntoView({ block: "center" });
  }

  function pause() {
    timer = clearInterval(timer);
    byId("play").textContent = "Play";
    list.ariaLive = isSliding() ? "polite" : "off";
  }

  function play() {
    if (current === steps.at(-1)) show(0);
    byId("play").textContent = "Pause";
    list.ariaLive = "off";
    timer = setInterval(() => {
      show(slider.valueAsNumber + 1);
      if (current === steps.at(-1)) pause();
    }, PLAY_MS);
  }

  function go(place) {
    pause();
    show(place);
  }

  slider.oninput = () => go(slider.valueAsNumber);
  byId("back").onclick = () => go(slider.valueAsNumber - 1);
  byId("forward").onclick = () => go(slider.valueAsNumber + 1);
  byId("play").onclick = () => (timer ? pause() : play());
  byId("all").onclick = () => {
    list.ariaLive = "off";
    byId("all").ariaPressed = !list.classList.toggle("sliding");
    pause();
  };
  document.onkeydown = (event) => {
    const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const isTaken = event.target === slider || event.target.matches(".zoomed");
    if (way && !isTaken && !event.altKey && !event.metaKey) go(slider.valueAsNumber + way);
  };
  listOverrides(steps, titles, go);
  byId("controls").hidden = false;
  go(steps.length - 1);
}

begin();
