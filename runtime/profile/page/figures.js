// Draws a warp's access, the roofline and the timeline.

const timeText = (seconds) => {
  const [unit, size] = [["s", 1], ["ms", 1e-3], ["µs", 1e-6]].find(([, size]) => seconds >= size) ?? ["ns", 1e-9];
  return `${(seconds / size).toFixed(1)} ${unit}`;
};
const percent = (share) => `${Math.round(100 * share)}%`;
const distinct = (numbers) => [...new Set(numbers)].sort((a, b) => a - b);

const LaneWidth = (Width - 2) / 32;
const laneX = (lane) => 1 + (lane + 0.5) * LaneWidth;

/** The 32 lanes, each with a line to the point that `end` gives for its offset. */
function drawLanes(offsets, end) {
  return offsets.map((offset, lane) =>
    svg("g", { class: "hue0 lane" },
      offset !== null && line(laneX(lane), 42, ...end(offset), "stem"),
      box(laneX(lane) - LaneWidth / 2, 22, LaneWidth - 2, 20, offset === null ? "idle" : ""),
      label(laneX(lane) - 1, 32, lane, "middle small")));
}

/** Only the sectors that are touched are drawn, and a gap stands for those between. */
function drawSectors({ offsets, bytes, kind }) {
  const used = offsets.filter((offset) => offset !== null);
  const sectors = distinct(used.map((offset) => Math.floor(offset / 32)));
  const pitch = Math.min(96, (Width - 2) / sectors.length);
  const isApart = (index) => sectors[index + 1] > sectors[index] + 1;
  const width = (index) => pitch - (isApart(index) ? 6 : 0);
  const size = kind.startsWith("local") ? Math.min(bytes, 4) : bytes;
  const place = (offset) => {
    const index = sectors.indexOf(Math.floor(offset / 32));
    return [1 + index * pitch + ((offset % 32) / 32) * width(index), (size / 32) * width(index)];
  };
  return canvas(150, `${used.length} lanes touch ${sectors.length} sectors`,
    label(1, 8, "The lanes of one warp"),
    drawLanes(offsets, (offset) => [place(offset)[0] + place(offset)[1] / 2, 100]),
    sectors.map((_, index) => box(1 + index * pitch, 100, width(index), 24, "frame sector")),
    svg("g", { class: "hue1 dense" }, distinct(used).map(place).map(([x, wide]) => box(x, 100, wide, 24))),
    label(1, 140, "The sectors of 32 bytes that are fetched; only the filled bytes are used"));
}

/** Each bank is a column, and each different word that it must serve is one more pass. */
function drawBanks({ offsets }) {
  const words = distinct(offsets.filter((offset) => offset !== null).map((offset) => offset >> 2));
  const depthOf = (word) => words.filter((other) => other % 32 === word % 32 && other < word).length;
  const depth = Math.max(...words.map(depthOf)) + 1, pitch = Math.min(20, 160 / depth);
  return canvas(140 + depth * pitch, `the deepest bank serves ${depth} words`,
    label(1, 8, "The lanes of one warp"),
    drawLanes(offsets, (offset) => [laneX((offset >> 2) % 32), 100]),
    range(32).map((bank) => box(laneX(bank) - LaneWidth / 2, 100, LaneWidth - 2, depth * pitch, "frame bank")),
    svg("g", { class: "hue1 dense word" }, words.map((word) =>
      box(laneX(word % 32) - LaneWidth / 2, 100 + depthOf(word) * pitch, LaneWidth - 2, pitch))),
    label(1, 120 + depth * pitch, "The 32 banks; words in one bank are served one after another"));
}

function accessFigure(access) {
  const isShared = access.kind.startsWith("shared");
  return html("figure", { class: "access" },
    html("figcaption", {}, `The worst ${access.kind.replace("_", " ")}`,
      access.variable && [" of ", html("code", {}, access.variable)],
      ` takes ${access.passes} ${isShared ? "passes" : "sectors"}, and needs ${access.ideal}.`),
    isShared ? drawBanks(access) : drawSectors(access));
}

function rooflineFigure({ model, kernels }) {
  const Left = 70, Bottom = 300, [least, most] = [-3, 3], [lowest, highest] = [8, 14];
  const clamp = (value, from, to) => Math.min(to, Math.max(from, value));
  const x = (intensity) => Left + ((clamp(Math.log10(intensity), least, most) - least) / (most - least)) * (Width - Left - 20);
  const y = (rate) => Bottom - ((clamp(Math.log10(rate), lowest, highest) - lowest) / (highest - lowest)) * (Bottom - 20);
  const roof = (peak, name, hue) => {
    const ridge = peak / model.bytes_per_second;
    return svg("g", { class: hue },
      line(x(0), y(model.bytes_per_second * 10 ** least), x(ridge), y(peak)),
      line(x(ridge), y(peak), x(Infinity), y(peak)),
      label(x(Infinity) - 50, y(peak) + (name === "float" ? -9 : 9), name, "title"));
  };
  const point = (kernel, index) => {
    const operations = kernel.float_operations + kernel.double_operations;
    const seconds = (kernel.estimated_seconds * kernel.measured_launches) / kernel.launches;
    const [cx, cy] = [x(operations / Math.max(kernel.dram_bytes, 1)), y(operations / seconds)];
    return svg("g", { class: "hue1 dense kernel" }, svg("title", {}, `${kernel.file}:${kernel.line}`),
      svg("circle", { cx, cy, r: 9 }), label(cx, cy, index + 1, "middle small"));
  };
  return html("figure", {},
    canvas(Bottom + 44, "Each kernel's rate of arithmetic against its operations for each byte",
      range(most - least + 1).map((step) => label(x(10 ** (least + step)), Bottom + 18, 10 ** (least + step), "label middle")),
      range(highest - lowest + 1).map((step) => [
        line(Left, y(10 ** (lowest + step)), x(Infinity), y(10 ** (lowest + step)), "stem"),
        label(1, y(10 ** (lowest + step)), 10 ** (lowest + step - 9))]),
      label(1, 6, "GFLOP/s"),
      label(Width / 2, Bottom + 36, "floating-point operations for each byte of memory traffic", "label middle"),
      roof(model.float_operations_per_second, "float", "hue0"),
      roof(model.double_operations_per_second, "double", "hue2"),
      kernels.map(point)),
    html("figcaption", {}, "A kernel near the slope is limited by memory, and one near a flat roof by arithmetic. One that does no floating-point arithmetic lies in the corner."));
}

function timelineFigure({ timeline }) {
  const Left = 90, Tracks = ["to device", "kernel", "from device"];
  const total = timeline.reduce((sum, { seconds }) => sum + seconds, 0), scale = (Width - Left - 2) / total;
  let now = 0;
  const bar = ({ kind, name, line, seconds }) =>
    svg("g", { class: `event dense hue${Tracks.indexOf(kind)}` },
      svg("title", {}, `${kind}: ${name}, line ${line}, ${timeText(seconds)}`),
      box(Left + ((now += seconds) - seconds) * scale, 6 + 30 * Tracks.indexOf(kind), seconds * scale, 22));
  return html("figure", {},
    canvas(120, `${timeline.length} copies and launches in ${timeText(total)}`,
      Tracks.map((name, track) => label(1, 17 + 30 * track, name)), timeline.map(bar),
      label(Left, 108, "0"), label(Width - 60, 108, timeText(total))),
    html("figcaption", {}, `The first ${timeline.length} copies and launches, end to end, without the host's own work.`));
}
