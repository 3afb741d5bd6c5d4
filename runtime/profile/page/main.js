// Puts the profiler's page together: the source with its heat, and four views beside it.

const rows = new Map(data.source.map(({ file, number }, index) => [`${file}:${number}`, index + 1]));
const rowOf = ({ file, line }) => rows.get(`${file}:${line}`) ?? 0;
const atRow = (list, row) => list.filter((each) => rowOf(each) === row);
const view = (...children) => ({ element: html("div", { class: "scroller prose", tabindex: 0 }, children), follow() {} });
const place = (where) =>
  html("button", { class: "place", type: "button", click: () => (choose(rowOf(where)), show(1)) }, `${where.file}:${where.line}`);

/** The share of all kernels' time that each row has. */
const heat = new Map();
for (const kernel of data.kernels)
  for (const line of kernel.lines)
    heat.set(rowOf(line), (heat.get(rowOf(line)) ?? 0) + (line.share * kernel.estimated_seconds) / data.kernel_seconds);

function findingOf(finding) {
  return html("article", { class: "finding" },
    html("h4", {}, html("span", { class: "badge" }, finding.name), " ", place(finding)),
    html("p", {}, prose(finding.message), "."),
    html("p", { class: "advice" }, html("b", {}, "Faster: "), prose(finding.remedy), "."));
}

function summaryView() {
  const total = data.kernel_seconds + data.launch_seconds + data.copy_seconds;
  const part = (seconds) => `${timeText(seconds)} (${percent(seconds / total || 0)})`;
  return view(
    html("p", {}, `Kernels take an estimated ${part(data.kernel_seconds)}, launches ${part(data.launch_seconds)} and copies ${part(data.copy_seconds)}.`),
    tableOf(["", "kernel", "launches", "teams × threads", "registers", "shared bytes", "occupancy", "time", "limited by"],
      data.kernels.map((kernel, index) => [index + 1, place(kernel), kernel.launches, `${kernel.teams} × ${kernel.threads}`,
        (kernel.registers_are_estimated ? "about " : "") + kernel.registers, kernel.shared_bytes, percent(kernel.occupancy), timeText(kernel.estimated_seconds), kernel.limited_by])),
    data.findings.length ? data.findings.map(findingOf) : html("p", {}, "There are no findings."));
}

function lineView() {
  const own = view();
  own.follow = (row) => {
    const lines = data.kernels.flatMap((kernel) => atRow(kernel.lines, row));
    const traffic = lines.flatMap((line) => Object.entries(line).filter(([, counts]) => counts.requests));
    const sum = (key) => lines.reduce((total, line) => total + line[key], 0);
    own.element.replaceChildren(html("div", {},
      html("p", {}, lines.length
        ? `Warps executed ${sum("warp_instructions").toLocaleString("en")} instructions here, with ${(sum("thread_instructions") / sum("warp_instructions")).toFixed(1)} of 32 lanes active.`
        : "No kernel ran this line. Choose one that has a bar."),
      atRow(data.findings, row).map(findingOf),
      traffic.length > 0 && tableOf(["access", "requests", "sectors or passes", "needed"],
        traffic.map(([kind, counts]) => [kind.replace("_", " "),
          ...[counts.requests, counts.sectors ?? counts.wavefronts, counts.ideal_sectors ?? counts.ideal_wavefronts].map((count) => count.toLocaleString("en"))])),
      data.kernels.flatMap((kernel) => atRow(kernel.accesses, row)).map(accessFigure)));
  };
  return own;
}

const findingRows = distinct(data.findings.map(rowOf));
setUp({
  file: data.kernels[0]?.file ?? "no kernel",
  setting: `on a simulated ${data.model.name}; the times are estimates`,
  views: [
    ["Summary", summaryView],
    ["This line", lineView],
    ["Roofline", () => view(rooflineFigure(data), html("ol", {}, data.kernels.map((kernel) => html("li", {}, place(kernel), `, limited by ${kernel.limited_by}`))))],
    ["Timeline", () => view(timelineFigure(data))],
  ],
  stops: findingRows,
  status: (row) => `Line ${lineOfRow(row)} has ${percent(heat.get(row) ?? 0)} of the kernels' time.`,
  first: data.findings.length ? rowOf(data.findings[0]) : [...heat].sort((a, b) => b[1] - a[1])[0]?.[0],
});
for (const [row, share] of heat)
  source.lines[row - 1]?.prepend(html("span", { class: "heat", style: `--share: ${share}`, title: percent(share) }));
for (const row of findingRows) source.lines[row - 1]?.classList.add("flagged");
