const UNITS = {
  TIME: 'Time, ns/op', CPU: 'CPU time, ns/op', BYTES: 'Allocation, B/op', RETAINED: 'Kept per timer, B',
  P50: 'Latency p50, ns', P99: 'Latency p99, ns', P999: 'Latency p99.9, ns',
};
// Colour and shape both tell contenders apart. The JDK's classes share one shape.
const MARKS = {
  'baton': ['#0072b2'], 'jdk': ['#1f2933', 'circle'], 'jdk-linked': ['#56b4e9', 'circle'],
  'jdk-array': ['#9aa5b1', 'circle'], 'jdk-transfer': ['#8c6d31', 'circle'], 'jdk-synchronous': ['#b8a1e3', 'circle'],
  'conversant': ['#d55e00', 'diamond'], 'jctools': ['#009e73', 'triangle'], 'jboss': ['#cc79a7', 'rect'],
  'jetty': ['#e69f00', 'diamond'], 'fork-join': ['#009e73', 'triangle'], 'stamped': ['#56b4e9', 'circle'],
  'conversant-blocking': ['#cc79a7', 'diamond'], 'conversant-spinning': ['#e69f00', 'diamond'],
  'netty': ['#d55e00', 'rect'], 'guava': ['#cc79a7', 'triangle'], 'guava-fork-join': ['#009e73', 'triangle'],
};
const number = value => value.toLocaleString('en', {maximumFractionDigits: value < 100 ? 1 : 0});
const isNoisy = figure => figure.high >= 0.05 && figure.high > data.noisyFactor * figure.low;
const picker = document.getElementById('row');

function newChart(parent, height) {
  const element = document.getElementById(parent).appendChild(document.createElement('div'));
  element.style.height = height ? height + 'px' : '';
  const chart = echarts.init(element, null, {renderer: 'svg'});
  new ResizeObserver(() => chart.isDisposed() || chart.resize()).observe(element);
  return chart;
}

function ratio(row, contender) {
  const [ours, theirs] = ['baton', contender].map(name => row.figures[name]?.[row.metric]);
  return [ours, theirs].every(figure => figure?.median > 0 && !isNoisy(figure)) ? theirs.median / ours.median : null;
}

function drawRatios(subject, rows) {
  const rivals = Object.keys(MARKS).filter(name => name !== 'baton' && rows.some(row => ratio(row, name)));
  if (rivals.length === 0) return;
  const exponents = rows.flatMap(row => rivals.map(name => Math.log2(ratio(row, name) ?? 1)));
  const chart = newChart('ratios', 110 + 24 * rows.length);
  chart.setOption({
    animation: false,
    title: {text: subject.toLowerCase().replaceAll('_', '-'), top: 16, textStyle: {fontSize: 15}},
    legend: {top: 16, left: 160, type: 'scroll'},
    grid: {left: 380, right: 30, top: 56, bottom: 40},
    tooltip: {
      trigger: 'axis', axisPointer: {type: 'shadow', axis: 'y'},
      valueFormatter: value => typeof value === 'number' ? value.toFixed(2) + 'x' : '-',
    },
    xAxis: {
      type: 'log', logBase: 2,
      min: 2 ** Math.floor(Math.min(-1, ...exponents)), max: 2 ** Math.ceil(Math.max(2, ...exponents)),
      axisLabel: {formatter: value => Number(value.toPrecision(3)) + 'x'},
    },
    yAxis: {type: 'category', inverse: true, data: rows.map(row => row.name), axisLabel: {interval: 0},
      splitArea: {show: true}, triggerEvent: true},
    series: rivals.map(name => ({
      name, type: 'scatter', color: MARKS[name][0], symbol: MARKS[name][1], symbolSize: name === 'jdk' ? 13 : 10,
      data: rows.map(row => ratio(row, name)),
      markLine: {silent: true, symbol: 'none', label: {show: false}, data: [{xAxis: 1}],
        lineStyle: {type: 'solid', width: 2, color: MARKS.baton[0]}},
    })),
  });
  chart.on('click', event => {
    picker.value = event.componentType === 'yAxis' ? event.value : event.name;
    drawMetrics();
    picker.scrollIntoView({behavior: 'smooth'});
  });
}

function drawMetrics() {
  const parent = document.getElementById('metrics');
  [...parent.children].forEach(element => echarts.dispose(element));
  parent.replaceChildren();
  const figures = Object.entries(data.charts.find(row => row.name === picker.value)?.figures ?? {});
  for (const [metric, unit] of Object.entries(UNITS).filter(([metric]) => figures[0]?.[1][metric])) {
    newChart('metrics').setOption({
      animation: false,
      title: {text: unit, top: 12, textStyle: {fontSize: 13}},
      grid: {left: 130, right: 70, top: 40, bottom: 10},
      tooltip: {formatter: ({data: bar}) => `quartiles ${number(bar.low)} to ${number(bar.high)}`},
      xAxis: {type: 'value', show: false, max: extent => Math.max(1, extent.max)},
      yAxis: {type: 'category', inverse: true, data: figures.map(([name]) => name)},
      series: [{
        type: 'bar', barMaxWidth: 24,
        label: {show: true, position: 'right', formatter: bar => isNoisy(bar.data) ? 'noisy' : number(bar.value)},
        data: figures.map(([name, metrics]) => ({
          ...metrics[metric], value: isNoisy(metrics[metric]) ? 0 : metrics[metric].median,
          itemStyle: {color: MARKS[name][0]},
        })),
      }],
    });
  }
}

data.charts.forEach(row => picker.add(new Option(row.name)));
picker.addEventListener('change', drawMetrics);
drawMetrics();
for (const subject of new Set(data.charts.map(row => row.subject))) {
  drawRatios(subject, data.charts.filter(row => row.subject === subject));
}
