(() => {
  const WIDTH = 1000;
  const MOST_FOUND = 50;
  const byId = (id) => document.getElementById(id);
  const data = JSON.parse(byId("runs").textContent);
  const text = (position) => data.texts[position];
  const timeline = byId("timeline");
  const rows = new Map(data.agents.map((agent) => [agent, { name: text(agent), runs: [], laneEnds: [] }]));
  const runs = data.runs.map(([agent, job, build, block, waited, start, ran, priority, load, overtook, style, outcome]) => {
    const row = rows.get(agent);
    const free = row.laneEnds.findIndex((end) => end <= start + 0.11);
    const lane = free < 0 ? row.laneEnds.length : free;
    const name = text(job) + build + (text(block) ? " \u00b7 " + text(block) : "");
    const run = { row, lane, name, waited, start, end: start + ran, priority, load, overtook, style: text(style), outcome: text(outcome) };
    row.laneEnds[lane] = run.end;
    row.runs.push(run);
    return run;
  });
  const until = runs.reduce((latest, run) => Math.max(latest, run.end), 1);
  let from = 0;
  let span = until;
  let chosen = null;

  // A zone such as Europe/Berlin has summer time; any other is a fixed offset.
  const named = data.zone.includes("/");
  const dates = new Intl.DateTimeFormat("sv", { dateStyle: "short", timeStyle: "medium", timeZone: named ? data.zone : "UTC" });
  const time = (seconds) =>
    data.start === null ? duration(seconds) : dates.format(data.start + 1000 * (seconds + (named ? 0 : data.offset)));

  function duration(seconds) {
    const whole = Math.round(seconds);
    const parts = [[86400, Infinity, "d"], [3600, 24, "h"], [60, 60, "m"], [1, 60, "s"]]
      .map(([unit, wrap, letter]) => [Math.floor(whole / unit) % wrap, letter])
      .filter(([count]) => count > 0);
    return seconds < 10 ? Math.round(10 * seconds) / 10 + "s" : parts.map((part) => part.join("")).join(" ");
  }

  const title = (run) => (run.title ??= `${run.name}, on ${run.row.name} from ${time(run.start)}`);

  function element(parent, tag, content = "") {
    const isShape = tag === "svg" || tag === "path";
    const child = isShape ? document.createElementNS(document.querySelector("svg").namespaceURI, tag) : document.createElement(tag);
    child.textContent = content;
    return parent.appendChild(child);
  }

  function box(run) {
    const x = (seconds) => Math.min(WIDTH + 9, Math.max(-9, (WIDTH * (seconds - from)) / span)).toFixed(1);
    return `M${x(run.start)} ${run.lane + 0.1}H${x(run.end)}v0.8H${x(run.start)}z`;
  }

  function draw() {
    from = Math.max(0, Math.min(until - span, from));
    Object.assign(byId("pan"), { max: until - span, value: from, disabled: span >= until });
    byId("axis").replaceChildren();
    [0, 1, 2, 3, 4].forEach((quarter) => element(byId("axis"), "span", time(from + (span * quarter) / 4).slice(0, span > 1200 ? 16 : 19)));
    for (const row of rows.values()) {
      const outlines = {};
      const shown = row.runs.filter((run) => run.end >= from && run.start <= from + span);
      shown.forEach((run) => (outlines[run.style] ??= []).push(box(run)));
      outlines.overtake = shown.filter((run) => run.overtook).map(box);
      outlines.chosen = shown.filter((run) => run === chosen).map(box);
      row.svg.replaceChildren();
      for (const [style, boxes] of Object.entries(outlines)) {
        const path = element(row.svg, "path");
        path.setAttribute("class", style);
        path.setAttribute("d", boxes.join(""));
      }
    }
  }

  function choose(run) {
    chosen = run;
    byId("details").textContent =
      `${title(run)}: priority ${run.priority}, load ${run.load}, waited ${duration(run.waited)}, ran ${duration(run.end - run.start)}` +
      (run.overtook ? ", overtook " + run.overtook : "") + (run.outcome ? ", " + run.outcome : "");
    if (run.end < from || run.start > from + span) {
      from = run.start - span / 2;
    }
    draw();
    run.row.svg.scrollIntoView({ block: "nearest" });
  }

  function zoom(factor) {
    const inView = chosen && chosen.end >= from && chosen.start <= from + span;
    const centre = inView ? (chosen.start + chosen.end) / 2 : from + span / 2;
    span = Math.max(1, Math.min(until, span / factor));
    from = centre - span / 2;
    draw();
  }

  function nearest(row, seconds, lane) {
    const distance = (run) => (WIDTH * Math.max(0, run.start - seconds, seconds - run.end)) / span + 5 * Math.abs(run.lane - lane);
    return row.runs.reduce((best, run) => (distance(run) < distance(best) ? run : best));
  }

  for (const row of rows.values()) {
    const line = element(timeline, "div");
    line.className = "agent";
    element(line, "b", row.name).title = row.name;
    row.svg = element(line, "svg");
    row.svg.setAttribute("viewBox", `0 0 ${WIDTH} ${row.laneEnds.length}`);
    row.svg.setAttribute("preserveAspectRatio", "none");
    row.svg.setAttribute("height", Math.max(22, Math.min(420, 11 * row.laneEnds.length)));
    row.svg.addEventListener("click", (event) => {
      const area = row.svg.getBoundingClientRect();
      const lane = Math.floor((row.laneEnds.length * (event.clientY - area.top)) / area.height);
      choose(nearest(row, from + (span * (event.clientX - area.left)) / area.width, lane));
    });
  }

  timeline.addEventListener("keydown", (event) => {
    const sideways = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const down = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (runs.length && (sideways || down)) {
      event.preventDefault();
      const all = [...rows.values()];
      const row = chosen && (all[all.indexOf(chosen.row) + (down ?? 0)] ?? chosen.row);
      choose(!chosen ? runs[0] : down ? nearest(row, chosen.start, 0) : row.runs[row.runs.indexOf(chosen) + sideways] ?? chosen);
    }
  });

  const MONTHS = ["january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november", "december"];
  const literally = (word) => word.replace(/[^\p{L}\p{N}#]/gu, (sign) => `\\u{${sign.codePointAt(0).toString(16)}}`);

  /** Jenkins writes a folder's job as "web \u00bb build", and encodes a slash in a branch's name. */
  const plain = (words) => words.toLowerCase().replace(/\s*\u00bb\s*|%2f/g, "/");

  /** The end of a title's date, such as -12-26, if the two words are a day and a month. */
  function dayOf(one = "", other = "") {
    const [day, name] = (/^\d/.test(one) ? [one, other] : [other, one]).map((word) => word.replace(/[.,]$/, ""));
    const month = name.length < 3 ? 0 : 1 + MONTHS.findIndex((whole) => whole.startsWith(name));
    return data.start !== null && month && /^\d\d?$/.test(day) ? [month, day].map((part) => "-" + String(part).padStart(2, "0")).join("") : null;
  }

  /** What a run must all match. A build's number is whole, so #3 does not find #30. */
  function patterns(query) {
    const words = plain(query).split(/\s+/).filter(Boolean);
    const sources = [];
    while (words.length) {
      const day = dayOf(words[0], words[1]);
      const [word] = words.splice(0, day ? 2 : 1);
      sources.push(day ? `from \\d+${day} ` : literally(word) + (/#\d+$/.test(word) ? "(?!\\d)" : ""));
    }
    return sources.map((source) => new RegExp(source, "u"));
  }

  byId("search").addEventListener("input", (event) => {
    const words = patterns(event.target.value);
    const found = words.length ? runs.filter((run) => words.every((word) => word.test((run.words ??= plain(`${title(run)} ${run.outcome}`))))) : [];
    const list = byId("found");
    list.replaceChildren();
    if (words.length) {
      element(list, "div", `Runs found: ${found.length}.` + (found.length > MOST_FOUND ? ` These are the first ${MOST_FOUND}.` : ""));
    }
    for (const run of found.slice(0, MOST_FOUND)) {
      element(list, "button", title(run)).addEventListener("click", () => {
        span = Math.min(span, Math.max(60, 10 * (run.end - run.start)));
        from = (run.start + run.end - span) / 2;
        choose(run);
      });
    }
  });
  byId("pan").addEventListener("input", (event) => {
    from = event.target.valueAsNumber;
    draw();
  });
  byId("in").addEventListener("click", () => zoom(4));
  byId("out").addEventListener("click", () => zoom(1 / 4));
  draw();
})();
