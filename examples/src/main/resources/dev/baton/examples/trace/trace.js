'use strict';
// Draws one of data.pools, whose rows PoolTrace.java describes. Times are in nanoseconds, except on the axes, which
// count milliseconds from the left edge of the picture.
//
// The chart is given only what is in view, with neighbours too close to tell apart merged into one mark. The work of
// drawing therefore depends on the size of the window and not on the number of tasks.

const TIME = 0; // The first column of every row.
const TASK = {runTime: 1, wait: 2, name: 3, failure: 4, origin: 5, nesting: 6};
const STEP = {phrase: 1, worker: 2, task: 3, depth: 4, duration: 5};
const DEPTH = STEP.depth;

const COLOR = {
  core: '#1b9e77', queued: '#4c86c6', extra: '#e69f00', rejected: '#d1403f', failed: '#a23b9b', own: '#17909e',
  timer: '#7566bd', turn: '#9dbde0', untimed: '#9a5b34', unsure: '#e8d3c3', removed: '#7b8794',
  merged: '#2c5282', idle: '#e4e9ef', ink: '#1f2933', faint: '#52606d', rule: '#edf0f4',
};
const STATE_COLOR = {RUNNING: '#d5eee4', SHUTDOWN: '#fbe3b3', STOP: '#f6c6c4', TIDYING: '#d9d2ee', TERMINATED: '#cbd2d9'};
const RETIREMENT = {
  'not needed': 'idle for the keep-alive time, or the pool was made smaller',
  shutdown: 'the pool was shut down',
  exception: 'an exception ended the thread',
};
const ROW = { // For each PoolTrace.Row: its title, color and shape.
  CORE: ['1  start core worker', 'core', 'dot'],
  START: ['start worker', 'core', 'dot'],
  QUEUE: ['2  queue', 'queued', 'dot'],
  SHARED_QUEUE: ['shared queue', 'queued', 'dot'],
  OWN_DEQUE: ["worker's own deque", 'own', 'dot'],
  DUE_NOW: ['queue, due at once', 'queued', 'dot'],
  TIMER: ['set timer', 'timer', 'dot'],
  EXTRA: ['3  start extra worker', 'extra', 'dot'],
  STEAL: ['steal', 'extra', 'dot'],
  REJECT: ['4  reject', 'rejected', 'cross'],
  REFUSE: ['reject', 'rejected', 'cross'],
  IN_LANE: ['next task of a lane', 'own', 'dot'],
  REMOVE: ['leave without running', 'removed', 'cross'],
};
const ORIGIN = [ // In the order of PoolTrace.Origin.
  ['core', 'first task of a core worker'], ['extra', 'first task of an extra worker'], ['queued', 'task from the queue'],
  ['own', 'task from its own deque'], ['extra', 'stolen task'], ['timer', 'timer'], ['turn', "a lane's turn"],
  ['own', "task from its key's lane"],
].map(([color, text]) => ({color, text}));
const LEFT = 170;
const RIGHT = 36;
const MOST_LANES = 24;
const LABEL_FONT = '10px system-ui, sans-serif';

const element = id => document.getElementById(id);
const chart = echarts.init(element('chart'), null, {height: 600});
const ruler = Object.assign(document.createElement('canvas').getContext('2d'), {font: LABEL_FONT});
let pool;
let view; // The visible times and lanes, and the nanoseconds in a pixel.
let stepIndex; // Null while the whole run is shown.

// Text

const count = number => number.toLocaleString('en-US');
const onAxis = time => time / 1e6;
const moment = time => `${onAxis(time).toFixed(3)} ms`;

function duration(nanos) {
  const [size, unit] = [[1e9, 's'], [1e6, 'ms'], [1e3, 'µs']].find(([size]) => nanos >= size) ?? [1, 'ns'];
  return `${Number((nanos / size).toPrecision(3))} ${unit}`;
}

/** Fills the blanks in one pass, so that a name which looks like a blank stays as it is. */
function sentence(step) {
  const blanks = {
    worker: () => pool.workers[step[STEP.worker]]?.name ?? 'a worker',
    task: () => pool.names[step[STEP.task]] ?? 'a task',
    duration: () => duration(step[STEP.duration]),
  };
  return pool.phrases[step[STEP.phrase]].text.replace(/\{(worker|task|duration)}/g, (_, blank) => blanks[blank]());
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

// Marks. Each is {row, begin, end, shape, color, label, nesting, details}, where details() gives its tooltip's lines.

const taskEnd = task => task[TIME] + task[TASK.runTime];
const largest = (rows, column) => rows.reduce((most, row) => Math.max(most, row[column]), -1);

function stateMarks() {
  const earlier = pool.states[0]?.name === 'RUNNING' || pool.states[0]?.time === 0 ? [] : [{
    row: 0, begin: 0, end: pool.states[0]?.time ?? pool.axisEnd, shape: 'bar', color: COLOR.idle, label: 'not recorded',
    details: () => ['The pool is older than the recording', 'Its state at that time was not recorded.'],
  }];
  return earlier.concat(pool.states.map((state, index) => ({
    row: 0, begin: state.time, end: pool.states[index + 1]?.time ?? pool.axisEnd,
    shape: 'bar', color: STATE_COLOR[state.name], label: state.name,
    details: () => [state.name, state.time > 0 && `since ${moment(state.time)}`],
  })));
}

function stageMarks() {
  return pool.rows.flatMap((id, index) => {
    const [title, color, shape] = ROW[id];
    return groups(pool.stepsByRow[id], 4).map(group => ({
      row: index + 1, begin: group[0][TIME], shape, color: COLOR[color],
      details: () => group.length === 1
        ? [`At ${moment(group[0][TIME])}`, sentence(group[0])]
        : [`${title}: ${count(group.length)} times`, `from ${moment(group[0][TIME])} to ${moment(group.at(-1)[TIME])}`,
          `The first: ${sentence(group[0])}`],
    }));
  });
}

const hasTimers = () => pool.rows.includes('TIMER');
const waitText = ({[TASK.wait]: wait}) =>
  wait < 0 ? 'wait not recorded' : `waited ${duration(wait)}${hasTimers() ? ' after it was due' : ''}`;

/** A bar that others are drawn over has no room for its name. */
function nameOnBar(worker, task) {
  const inner = worker.levels[task[TASK.nesting] + 1] ?? [];
  const isCovered = inner[search(inner, task[TIME])]?.[TIME] < taskEnd(task);
  return isCovered ? null : pool.names[task[TASK.name]];
}

function taskMark(worker, row, task) {
  const failure = pool.names[task[TASK.failure]];
  const origin = ORIGIN[task[TASK.origin]];
  return {
    row, begin: task[TIME], end: taskEnd(task), shape: 'bar', color: COLOR[failure ? 'failed' : origin.color],
    nesting: task[TASK.nesting], label: nameOnBar(worker, task), labelColor: '#fff',
    details: () => [
      pool.names[task[TASK.name]],
      `on ${worker.name}: ${origin.text}`,
      `started at ${moment(task[TIME])}`,
      waitText(task),
      `ran ${duration(task[TASK.runTime])}`,
      failure && `threw ${failure}`],
  };
}

/** A bar for as long as the task was seen, pointed where it passes the recording, then a pale one while it may have run. */
function untimedMarks(worker, row, {task, endedBy}) {
  const isOlder = task[TIME] < 0;
  const goesOn = endedBy === undefined;
  const details = () => [
    pool.names[task[TASK.name]],
    `on ${worker.name}`,
    isOlder ? 'began before the recording' : `started by ${moment(task[TIME])}`,
    !isOlder && waitText(task),
    `ran at least ${duration(task[TASK.runTime])}`,
    goesOn ? 'still running at the end of the recording' : `ended between ${moment(taskEnd(task))} and ${moment(endedBy)}`];
  const bar = {row, shape: 'bar', nesting: task[TASK.nesting], details};
  const name = nameOnBar(worker, task);
  const seen = {
    ...bar, begin: task[TIME], end: goesOn ? pool.axisEnd : taskEnd(task), color: COLOR.untimed, isOlder, goesOn,
    label: name && `${name}, for at least ${duration(task[TASK.runTime])}`, labelColor: '#fff',
  };
  return goesOn ? [seen] : [{...bar, begin: taskEnd(task), end: endedBy, color: COLOR.unsure, label: name && `${name} ends`}, seen];
}

function mergedTasksMark(worker, row, tasks) {
  const failures = tasks.filter(task => task[TASK.failure] >= 0).length;
  return {
    row, begin: tasks[0][TIME], end: taskEnd(tasks.at(-1)), shape: 'block', color: failures ? COLOR.failed : COLOR.merged,
    nesting: tasks[0][TASK.nesting],
    details: () => [
      `${count(tasks.length)} tasks on ${worker.name}`,
      `longest run ${duration(largest(tasks, TASK.runTime))}`,
      largest(tasks, TASK.wait) >= 0 && `longest wait ${duration(largest(tasks, TASK.wait))}`,
      failures && `${count(failures)} threw`,
      'Zoom in to see each.'],
  };
}

function workerMarks(worker, row) {
  const {started, retired} = worker;
  const details = () => [
    worker.name,
    started === undefined ? 'started before the recording' : `started at ${moment(started)} as ${worker.core ? 'a core' : 'an extra'} worker`,
    `tasks timed: ${count(worker.tasks.length)}`,
    retired === undefined ? 'alive at the end of the recording' : `retired at ${moment(retired)}: ${RETIREMENT[worker.reason]}`];
  const life = {row, begin: started ?? 0, end: retired ?? pool.axisEnd, shape: 'bar', color: COLOR.idle, details};
  const untimed = pool.untimed.filter(each => each.worker === row).flatMap(each => untimedMarks(worker, row, each));
  const timed = worker.levels.flatMap(level => groups(level, 5, taskEnd))
    .map(group => group.length === 1 ? taskMark(worker, row, group[0]) : mergedTasksMark(worker, row, group));
  const outerFirst = [...untimed, ...timed].sort((one, other) => one.nesting - other.nesting);
  return [life, ...outerFirst, ...(retired === undefined ? [] : [{row, begin: retired, shape: 'diamond', color: COLOR.ink, details}])];
}

/** Keeps the lowest, highest and last depth of every two pixels, so that no peak is lost. */
function depthPoints() {
  const points = groups(pool.depths, 2).flatMap(group => {
    const lowest = group.reduce((best, row) => row[DEPTH] < best[DEPTH] ? row : best);
    const highest = group.reduce((best, row) => row[DEPTH] > best[DEPTH] ? row : best);
    return [...new Set([lowest, highest, group.at(-1)])].sort((one, other) => one[TIME] - other[TIME]);
  });
  const toTheEdge = points.slice(-1).map(row => [onAxis(view.end), row[DEPTH]]);
  return [...points.map(row => [onAxis(row[TIME]), row[DEPTH]]), ...toTheEdge];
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
  const style = mark.nesting > 0 && mark.shape === 'bar' ? {fill: mark.color, stroke: '#fff', lineWidth: 1} : {fill: mark.color};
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
      const height = api.size([0, 1])[1] * 0.76 * 0.72 ** Math.min(mark.nesting ?? 0, 3);
      const [top, bottom, end] = [y - height / 2, y + height / 2, left + width];
      const tip = isPointed => isPointed ? Math.min(8, width / 2) : 0;
      const [before, after] = [tip(mark.isOlder), tip(mark.goesOn)];
      const bar = before || after
        ? {type: 'polygon', style, shape: {points: [
          [left, y], [left + before, top], [end - after, top], [end, y], [end - after, bottom], [left + before, bottom]]}}
        : {type: 'rect', style, shape: {x: left, y: top, width, height, r: mark.shape === 'bar' ? 2 : 0}};
      if (!mark.label || height < 12 || width < ruler.measureText(mark.label).width + 2) return bar;
      const label = {
        text: mark.label.replace(/\s/g, ' '), x: left + width / 2, y, align: 'center', verticalAlign: 'middle', font: LABEL_FONT,
        fill: mark.labelColor ?? COLOR.ink,
      };
      return {type: 'group', children: [bar, {type: 'text', style: label}]};
    }
  }
}

/** The chart would bring a hovered shape to the front, where a worker's life would hide its tasks from eye and mouse. */
const keepInPlace = shape => ({...shape, emphasis: {z2: 0}, children: shape.children?.map(keepInPlace)});

function markSeries(id, panel, allMarks) {
  const marks = allMarks.filter(mark => (mark.end ?? mark.begin) >= view.begin && mark.begin <= view.end);
  return {
    id, type: 'custom', xAxisIndex: panel, yAxisIndex: panel, progressive: 0, encode: {x: [0, 1], y: 2},
    data: marks.map(mark => [onAxis(mark.begin), onAxis(mark.end ?? mark.begin), mark.row]),
    renderItem: (item, api) => keepInPlace(drawMark(marks[item.dataIndex], item.coordSys, api)),
    tooltip: {borderColor: COLOR.idle, formatter: item => tooltip(marks[item.dataIndex].details())},
  };
}

function drawView() {
  const [times, , lanes] = chart.getOption().dataZoom;
  const timeAt = percent => pool.axisEnd * percent / 100;
  view = {begin: timeAt(times.start), end: timeAt(times.end), firstLane: lanes.startValue, lastLane: lanes.endValue};
  view.nanosPerPixel = (view.end - view.begin) / (chart.getWidth() - LEFT - RIGHT);
  const isVisible = row => row >= view.firstLane && row <= view.lastLane;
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
  drawStep();
}

// Stepping

/** Veils what has not happened yet, and rings the step's mark. Both lie over the chart, which need not be redrawn. */
function drawStep() {
  const step = pool.steps[stepIndex];
  const isInView = step !== undefined && step[TIME] >= view.begin && step[TIME] <= view.end;
  element('future').hidden = element('ring').hidden = !isInView;
  if (!isInView) return;
  const x = chart.convertToPixel({xAxisIndex: 0}, onAxis(step[TIME]));
  Object.assign(element('future').style, {left: `${x}px`, right: `${RIGHT - 8}px`, height: `${pool.panelsHeight}px`});
  const stage = pool.rows.indexOf(pool.phrases[step[STEP.phrase]].row);
  const lane = step[STEP.worker] ?? -1;
  const [yAxisIndex, row] = stage >= 0 ? [0, stage + 1] : lane >= 0 ? [1, lane] : [0, 0];
  element('ring').hidden = yAxisIndex === 1 && (lane < view.firstLane || lane > view.lastLane);
  Object.assign(element('ring').style, {left: `${x}px`, top: `${chart.convertToPixel({yAxisIndex}, row)}px`});
}

function bringIntoView(step) {
  if (step[TIME] < view.begin || step[TIME] > view.end) {
    const span = view.end - view.begin;
    const begin = Math.min(Math.max(0, step[TIME] - span / 2), pool.axisEnd - span);
    chart.dispatchAction({type: 'dataZoom', dataZoomIndex: 0, startValue: onAxis(begin), endValue: onAxis(begin + span)});
  }
  const lane = step[STEP.worker];
  if (lane >= 0 && (lane < view.firstLane || lane > view.lastLane)) {
    const first = Math.min(lane, pool.workers.length - MOST_LANES);
    chart.dispatchAction({type: 'dataZoom', dataZoomIndex: 2, startValue: first, endValue: first + MOST_LANES - 1});
  }
}

function showStep(index) {
  const last = pool.steps.length - 1;
  stepIndex = index === null || last < 0 ? null : Math.min(Math.max(index, 0), last);
  const step = pool.steps[stepIndex];
  if (step) {
    const depth = pool.depths[pool.depthRowAfter[stepIndex]]?.[DEPTH];
    element('place').textContent = `Step ${count(stepIndex + 1)} of ${count(last + 1)}, at ${moment(step[TIME])}. `
      + `Workers ${count(pool.workersAfter[stepIndex])}${depth === undefined ? '' : `, queued ${count(depth)}`}.`;
    element('sentence').textContent = sentence(step);
    bringIntoView(step);
  } else {
    element('place').textContent = `${count(last + 1)} steps. Use the buttons or the arrow keys, or double-click a moment.`;
    element('sentence').textContent = '';
  }
  drawStep();
}

/** From the whole run, stepping starts at the left edge of the view, or backwards at its right. */
function stepBy(steps) {
  showStep(stepIndex !== null ? stepIndex + steps : steps > 0 ? search(pool.steps, view.begin) : search(pool.steps, view.end) - 1);
}

// Choosing a pool

/** Once for each pool: turns the gaps between steps into times, and sorts the rows by where they are drawn. */
function prepare() {
  pool.axisEnd = pool.end + Math.max(pool.end * 0.08, 1000); // Room for the last state's name.
  pool.stepsByRow = Object.fromEntries(pool.rows.map(id => [id, []]));
  pool.depths = [];
  pool.depthRowAfter = [];
  pool.workersAfter = [];
  let time = 0;
  for (const step of pool.steps) {
    step[TIME] = time += step[TIME];
    const phrase = pool.phrases[step[STEP.phrase]];
    pool.stepsByRow[phrase.row]?.push(step);
    if (step[DEPTH] >= 0) pool.depths.push(step);
    pool.depthRowAfter.push(pool.depths.length - 1);
    pool.workersAfter.push((pool.workersAfter.at(-1) ?? 0) + phrase.workers);
  }
  for (const worker of pool.workers) {
    worker.levels = []; // By nesting, since only tasks that do not overlap can be searched and merged.
    worker.tasks.forEach(task => (worker.levels[task[TASK.nesting]] ??= []).push(task));
  }
}

function showFigures() {
  const tasks = pool.workers.flatMap(worker => worker.tasks);
  const wait = largest([...tasks, ...pool.untimed.map(each => each.task)], TASK.wait);
  const running = pool.untimed.filter(each => each.endedBy === undefined).length;
  const figures = {
    kind: pool.kindTitle, tasks: count(pool.tasksRun), running: count(running), rejected: count(pool.rejected),
    workers: count(pool.workers.length), wait: wait < 0 ? 'n/a' : duration(wait),
    'wait-title': hasTimers() ? 'most overdue' : 'longest wait',
  };
  Object.entries(figures).forEach(([id, text]) => element(id).textContent = text);

  const origins = new Set(tasks.map(task => task[TASK.origin]));
  const legend = [
    ...ORIGIN.filter((_, index) => origins.has(index)).map(({color, text}) => [color, text]),
    pool.untimed.length > 0 && ['untimed', 'outlasts the recording'],
    pool.untimed.length > running && ['unsure', 'ended somewhere here'],
    tasks.some(task => task[TASK.failure] >= 0) && ['failed', 'threw'],
    tasks.length > 1 && ['merged', 'several tasks'],
    ['idle', 'idle'],
  ].filter(Boolean).map(([color, text]) => `<span><i style="background: ${COLOR[color]}"></i>${text}</span>`);
  element('legend').innerHTML = `${legend.join('')}<span>◆ retired</span>`;
}

function showPool(index) {
  pool = data.pools[index];
  stepIndex = null;
  if (!pool.depths) prepare();
  showFigures();

  const stageTitles = ['run state', ...pool.rows.map(id => ROW[id][0])];
  const laneCount = Math.max(1, Math.min(pool.workers.length, MOST_LANES));
  const stages = {top: 4, height: 26 * stageTitles.length};
  const lanes = {top: stages.top + stages.height + 16, height: laneCount * (laneCount > 8 ? 20 : 36)};
  const depth = {top: lanes.top + lanes.height + 22, height: 100};
  pool.panelsHeight = depth.top + depth.height;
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
    yAxis: [rowAxis(0, stageTitles), rowAxis(1, pool.workers.map(worker => worker.name)), {
      gridIndex: 2, name: pool.depths.length > 0 ? pool.depthTitle : 'queue not recorded', nameLocation: 'middle', nameRotate: 0, nameGap: LEFT,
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
  showStep(null);
}

// The page

const CONTROLS = [ // A button, its key, and what both do.
  ['first', 'Home', () => showStep(0)],
  ['previous', 'ArrowLeft', event => stepBy(event.shiftKey ? -100 : -1)],
  ['next', 'ArrowRight', event => stepBy(event.shiftKey ? 100 : 1)],
  ['last', 'End', () => showStep(Infinity)],
  ['whole', 'Escape', () => showStep(null)],
];
CONTROLS.forEach(([id, , action]) => element(id).addEventListener('click', action));
document.addEventListener('keydown', event => {
  const action = CONTROLS.find(([, key]) => key === event.key)?.[2];
  if (action && event.target !== chooser && !event.altKey && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    action(event);
  }
});
chart.getZr().on('dblclick', ({offsetX}) => {
  const time = chart.convertFromPixel({xAxisIndex: 0}, offsetX) * 1e6;
  const after = search(pool.steps, time);
  const distance = index => Math.abs((pool.steps[index]?.[TIME] ?? Infinity) - time);
  showStep(distance(after - 1) < distance(after) ? after - 1 : after);
});

const chooser = element('pool');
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
