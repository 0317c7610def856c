'use strict';
// Draws one of data.pools, whose rows PoolTrace.java describes. Times are in nanoseconds, except on the axes, which
// count milliseconds from the pool's first event.
//
// The chart is given only what is in view, with neighbours too close to tell apart merged into one mark. The work of
// drawing therefore depends on the size of the window and not on the number of tasks.

const TIME = 0; // The first column of every row.
const TASK = {runTime: 1, wait: 2, type: 3, failure: 4};
const REJECTION = {type: 1, handler: 2, shutDown: 3};
const DEPTH = 1;

const COLOR = {
  core: '#1b9e77', queued: '#4c86c6', extra: '#e69f00', rejected: '#d1403f', failed: '#a23b9b',
  merged: '#2c5282', idle: '#e4e9ef', ink: '#1f2933', faint: '#52606d', rule: '#edf0f4',
};
const STATE_COLOR = {RUNNING: '#d5eee4', SHUTDOWN: '#fbe3b3', STOP: '#f6c6c4', TIDYING: '#d9d2ee', TERMINATED: '#cbd2d9'};
const RETIREMENT = {
  'not needed': 'idle for the keep-alive time, or the pool was made smaller',
  shutdown: 'the pool was shut down',
  exception: 'an exception ended the thread',
};
const STAGE_ROWS = ['run state', '1  start core worker', '2  queue', '3  start extra worker', '4  reject'];
const LEFT = 170;
const RIGHT = 36;
const MOST_LANES = 24;

const chart = echarts.init(document.getElementById('chart'), null, {height: 600});
let pool;
let view; // The visible times and lanes, and the nanoseconds in a pixel.

// Text

const count = number => number.toLocaleString('en-US');
const onAxis = time => (time - pool.begin) / 1e6;
const moment = time => `${onAxis(time).toFixed(3)} ms`;

function duration(nanos) {
  const [size, unit] = [[1e9, 's'], [1e6, 'ms'], [1e3, 'µs']].find(([size]) => nanos >= size) ?? [1, 'ns'];
  return `${Number((nanos / size).toPrecision(3))} ${unit}`;
}

/** Every tooltip is built here, which is what keeps the names of threads and classes plain text. */
function tooltip([heading, ...lines]) {
  const text = echarts.format.encodeHTML;
  return [`<b>${text(heading)}</b>`, ...lines.filter(Boolean).map(text)].join('<br>');
}

// What is in view

/** The index of the first row at or after a time. */
function search(rows, time) {
  let low = 0;
  let high = rows.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (rows[middle][TIME] < time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Splits the visible rows, and the one before them, into groups that each fit into so many pixels, or are one row. */
function groups(rows, pixels, endOf = row => row[TIME]) {
  const result = [];
  const last = search(rows, view.end + 1);
  for (let first = Math.max(0, search(rows, view.begin) - 1); first < last;) {
    const limit = rows[first][TIME] + pixels * view.nanosPerPixel;
    let next = first + 1;
    while (next < last && endOf(rows[next]) <= limit) next++;
    result.push(rows.slice(first, next));
    first = next;
  }
  return result;
}

// Marks. Each is {row, begin, end, shape, color, details}, where details() gives the lines of its tooltip.

const taskEnd = task => task[TIME] + task[TASK.runTime];
const largest = (rows, column) => rows.reduce((most, row) => Math.max(most, row[column]), -1);

function stateMarks() {
  const earlier = pool.states[0]?.name === 'RUNNING' ? [] : [{
    row: 0, begin: pool.begin, end: pool.states[0]?.time ?? pool.axisEnd,
    shape: 'bar', color: COLOR.idle, label: 'as before the recording',
    details: () => ['The pool is older than the recording', 'Only changes of state are recorded.'],
  }];
  return earlier.concat(pool.states.map((state, index) => ({
    row: 0, begin: state.time, end: pool.states[index + 1]?.time ?? pool.axisEnd,
    shape: 'bar', color: STATE_COLOR[state.name], label: state.name,
    details: () => [state.name, `since ${moment(state.time)}`,
      ...pool.states.slice(Math.max(0, index - 1), index).map(last => `after ${duration(state.time - last.time)} in ${last.name}`)],
  })));
}

function stageMarks() {
  const marks = (row, rows, shape, color, heading, describe = () => []) => groups(rows, 4).map(group => ({
    row, begin: group[0][TIME], shape, color,
    details: () => group.length === 1
      ? [heading, `at ${moment(group[0][TIME])}`, ...describe(group[0])]
      : [`${heading}: ${count(group.length)} times`, `from ${moment(group[0][TIME])} to ${moment(group.at(-1)[TIME])}`],
  }));
  const starts = core => pool.workers
    .filter(worker => worker.start?.hasFirstTask && worker.start.core === core)
    .map(worker => [worker.start.time, worker.name]);
  return [
    ...marks(1, starts(true), 'dot', COLOR.core, 'Started a core worker', ([, name]) => [name]),
    ...marks(2, pool.queued, 'dot', COLOR.queued, 'Queued a task'),
    ...marks(3, starts(false), 'dot', COLOR.extra, 'Started an extra worker', ([, name]) => [name]),
    ...marks(4, pool.rejections, 'cross', COLOR.rejected, 'Rejected a task', rejection => [
      rejection[REJECTION.shutDown] ? 'the pool was shut down' : 'the pool had no room',
      `task: ${pool.classes[rejection[REJECTION.type]]}`,
      `handler: ${pool.classes[rejection[REJECTION.handler]]}`]),
  ];
}

function taskMark(worker, row, task) {
  const isFirst = worker.start?.hasFirstTask && task === worker.tasks[0];
  const failure = pool.classes[task[TASK.failure]];
  const stage = !isFirst ? 'queued' : worker.start.core ? 'core' : 'extra';
  return {
    row, begin: task[TIME], end: taskEnd(task), shape: 'bar', color: failure ? COLOR.failed : COLOR[stage],
    details: () => [
      pool.classes[task[TASK.type]],
      `on ${worker.name}, ${isFirst ? 'which was started for it' : 'from the queue'}`,
      `started at ${moment(task[TIME])}`,
      task[TASK.wait] < 0 ? 'wait not recorded' : `waited ${duration(task[TASK.wait])}`,
      `ran ${duration(task[TASK.runTime])}`,
      failure && `threw ${failure}`],
  };
}

function mergedTasksMark(worker, row, tasks) {
  const failures = tasks.filter(task => task[TASK.failure] >= 0).length;
  return {
    row, begin: tasks[0][TIME], end: taskEnd(tasks.at(-1)), shape: 'block', color: failures ? COLOR.failed : COLOR.merged,
    details: () => [
      `${count(tasks.length)} tasks on ${worker.name}`,
      `longest run ${duration(largest(tasks, TASK.runTime))}`,
      largest(tasks, TASK.wait) >= 0 && `longest wait ${duration(largest(tasks, TASK.wait))}`,
      failures && `${count(failures)} threw`,
      'Zoom in to see each.'],
  };
}

function workerMarks(worker, row) {
  const {start, retirement} = worker;
  const details = () => [
    worker.name,
    start ? `started at ${moment(start.time)} as ${start.core ? 'a core' : 'an extra'} worker` : 'started before the recording',
    `tasks run: ${count(worker.tasks.length)}`,
    retirement ? `retired at ${moment(retirement.time)}: ${RETIREMENT[retirement.reason]}` : 'alive at the end of the recording'];
  const life = {row, begin: start?.time ?? pool.begin, end: retirement?.time ?? pool.axisEnd, shape: 'bar', color: COLOR.idle, details};
  const tasks = groups(worker.tasks, 5, taskEnd)
    .map(group => group.length === 1 ? taskMark(worker, row, group[0]) : mergedTasksMark(worker, row, group));
  return [life, ...tasks, ...(retirement ? [{row, begin: retirement.time, shape: 'diamond', color: COLOR.ink, details}] : [])];
}

/** Keeps the lowest, highest and last depth of every two pixels, so that no peak is lost. */
function depthPoints() {
  const points = groups(pool.depths, 2).flatMap(group => {
    const lowest = group.reduce((best, row) => row[DEPTH] < best[DEPTH] ? row : best);
    const highest = group.reduce((best, row) => row[DEPTH] > best[DEPTH] ? row : best);
    return [...new Set([lowest, highest, group.at(-1)])].sort((one, other) => one[TIME] - other[TIME]);
  });
  return [...points, [view.end, points.at(-1)[DEPTH]]].map(row => [onAxis(row[TIME]), row[DEPTH]]);
}

/** Invisible columns over the depth curve, so that hovering anywhere above a step describes that step. */
function depthMarks() {
  return groups(pool.depths, 2).map((group, index, all) => {
    const peak = largest(group, DEPTH);
    const last = group.at(-1)[DEPTH];
    return {
      row: 0, begin: group[0][TIME], end: all[index + 1]?.[0][TIME] ?? view.end, shape: 'column', color: 'rgba(0, 0, 0, 0)',
      details: () => [`Queue depth ${count(last)}`, `at ${moment(group.at(-1)[TIME])}`, peak > last && `just before: ${count(peak)}`],
    };
  });
}

// Drawing

function drawMark(mark, area, api) {
  const [x, y] = api.coord([onAxis(mark.begin), mark.row]);
  const style = {fill: mark.color};
  const polygon = corners => ({type: 'polygon', shape: {points: corners.map(([dx, dy]) => [x + dx, y + dy])}, style});
  switch (mark.shape) {
    case 'dot':
      return {type: 'circle', shape: {cx: x, cy: y, r: 4.5}, style};
    case 'diamond':
      return polygon([[0, -7], [6, 0], [0, 7], [-6, 0]]);
    case 'cross':
      return polygon([[0, -2], [3, -5], [5, -3], [2, 0], [5, 3], [3, 5], [0, 2], [-3, 5], [-5, 3], [-2, 0], [-5, -3], [-3, -5]]);
    default: {
      const left = Math.max(x, area.x);
      const right = Math.min(api.coord([onAxis(mark.end), mark.row])[0], area.x + area.width);
      const width = Math.max(right - left - (mark.shape === 'bar' ? 1 : 0), 1.5);
      if (mark.shape === 'column') return {type: 'rect', shape: {x: left, y: area.y, width, height: area.height}, style};
      const height = api.size([0, 1])[1] * 0.72;
      const bar = {type: 'rect', shape: {x: left, y: y - height / 2, width, height, r: mark.shape === 'bar' ? 2 : 0}, style};
      if (!mark.label || width < mark.label.length * 7) return bar;
      const label = {text: mark.label, x: left + width / 2, y, align: 'center', verticalAlign: 'middle', fontSize: 10, fill: COLOR.ink};
      return {type: 'group', children: [bar, {type: 'text', style: label}]};
    }
  }
}

function markSeries(id, panel, allMarks) {
  const marks = allMarks.filter(mark => (mark.end ?? mark.begin) >= view.begin && mark.begin <= view.end);
  return {
    id, type: 'custom', xAxisIndex: panel, yAxisIndex: panel, progressive: 0, encode: {x: [0, 1], y: 2},
    data: marks.map(mark => [onAxis(mark.begin), onAxis(mark.end ?? mark.begin), mark.row]),
    renderItem: (item, api) => drawMark(marks[item.dataIndex], item.coordSys, api),
    tooltip: {borderColor: COLOR.idle, formatter: item => tooltip(marks[item.dataIndex].details())},
  };
}

function drawView() {
  const [times, , lanes] = chart.getOption().dataZoom;
  const timeAt = percent => pool.begin + (pool.axisEnd - pool.begin) * percent / 100;
  view = {begin: timeAt(times.start), end: timeAt(times.end)};
  view.nanosPerPixel = (view.end - view.begin) / (chart.getWidth() - LEFT - RIGHT);
  const isVisible = row => row >= lanes.startValue && row <= lanes.endValue;
  chart.setOption({
    series: [
      markSeries('stages', 0, [...stateMarks(), ...stageMarks()]),
      markSeries('workers', 1, pool.workers.flatMap((worker, row) => isVisible(row) ? workerMarks(worker, row) : [])),
      markSeries('steps', 2, depthMarks()),
      {
        id: 'depth', type: 'line', step: 'end', xAxisIndex: 2, yAxisIndex: 2, data: depthPoints(), showSymbol: false,
        color: COLOR.queued, lineStyle: {width: 1.5}, areaStyle: {opacity: 0.2}, silent: true,
      },
    ],
  });
}

function showPool(index) {
  pool = data.pools[index];
  pool.axisEnd = pool.end + Math.max((pool.end - pool.begin) * 0.08, 1000); // Room for the last state's name.

  const tasks = pool.workers.flatMap(worker => worker.tasks);
  const wait = largest(tasks, TASK.wait);
  const figures = {
    tasks: count(tasks.length), rejected: count(pool.rejections.length), workers: count(pool.workers.length),
    wait: wait < 0 ? 'n/a' : duration(wait),
  };
  Object.entries(figures).forEach(([id, text]) => document.getElementById(id).textContent = text);

  const laneCount = Math.max(1, Math.min(pool.workers.length, MOST_LANES));
  const stages = {top: 4, height: 130};
  const lanes = {top: stages.top + stages.height + 16, height: laneCount * (laneCount > 8 ? 20 : 36)};
  const depth = {top: lanes.top + lanes.height + 22, height: 100};
  const rowAxis = (gridIndex, names) => ({
    gridIndex, type: 'category', data: names, inverse: true, axisTick: {show: false}, axisLine: {show: false},
    axisLabel: {interval: 0, color: COLOR.ink, align: 'left', margin: LEFT, width: LEFT - 12, overflow: 'truncate'},
  });
  const everyPanel = {xAxisIndex: [0, 1, 2], filterMode: 'none', minValueSpan: 0.001};

  chart.clear();
  chart.resize({height: depth.top + depth.height + 66});
  chart.setOption({
    animation: false,
    textStyle: {fontFamily: 'system-ui, sans-serif'},
    tooltip: {confine: true, transitionDuration: 0, className: 'tooltip', textStyle: {fontSize: 12, color: COLOR.ink}},
    grid: [stages, lanes, depth].map(panel => ({...panel, left: LEFT, right: RIGHT})),
    xAxis: [0, 1, 2].map(gridIndex => ({
      gridIndex, min: 0, max: onAxis(pool.axisEnd), splitNumber: 8,
      axisLine: {show: false}, axisTick: {show: false}, splitLine: {lineStyle: {color: COLOR.rule}},
      axisLabel: {
        show: gridIndex === 2, showMaxLabel: false, hideOverlap: true, color: COLOR.faint,
        formatter: millis => `${millis.toLocaleString('en-US', {maximumFractionDigits: 4})} ms`,
      },
    })),
    yAxis: [rowAxis(0, STAGE_ROWS), rowAxis(1, pool.workers.map(worker => worker.name)), {
      gridIndex: 2, name: 'queue depth', nameLocation: 'middle', nameRotate: 0, nameGap: LEFT,
      nameTextStyle: {align: 'left', color: COLOR.ink}, min: 0, minInterval: 1, splitNumber: 3,
      axisLine: {show: false}, axisTick: {show: false}, splitLine: {lineStyle: {color: COLOR.rule}},
    }],
    dataZoom: [
      {type: 'inside', ...everyPanel},
      {type: 'slider', ...everyPanel, bottom: 14, height: 18, showDataShadow: false, showDetail: false, brushSelect: false},
      {
        type: 'slider', yAxisIndex: 1, filterMode: 'none', show: pool.workers.length > MOST_LANES, right: 2, width: 12,
        startValue: 0, endValue: laneCount - 1, zoomLock: true, showDataShadow: false, showDetail: false, brushSelect: false,
      },
    ],
  });
  drawView();
}

// The page

const legend = [
  ['core', 'first task of a core worker'], ['queued', 'task from the queue'], ['extra', 'first task of an extra worker'],
  ['failed', 'threw'], ['merged', 'several tasks'], ['idle', 'idle'],
].map(([color, text]) => `<span><i style="background: ${COLOR[color]}"></i>${text}</span>`);
document.getElementById('legend').insertAdjacentHTML('afterbegin', `${legend.join('')}<span>◆ retired</span>`);

const chooser = document.getElementById('pool');
for (const {name, id} of data.pools) {
  const isShared = data.pools.some(other => other.name === name && other.id !== id);
  chooser.add(new Option(isShared ? `${name} (${id})` : name));
}
chooser.addEventListener('change', () => showPool(chooser.selectedIndex));
chart.on('datazoom', drawView);
window.addEventListener('resize', () => {
  chart.resize();
  drawView();
});
showPool(0);
