import { Chart, Legend, LinearScale, LineController, LineElement, PointElement, Tooltip } from 'chart.js';
import { follow } from './one-component.js';

Chart.register(LineController, LineElement, PointElement, LinearScale, Legend, Tooltip);

const COLOURS = ['#2a52c4', '#d9720b', '#0e8c65'];

/** The same picture as ours: no animation, and no marks on the points. `fill(data, rows, root)` gives it the rows. */
export const lineChart = (container, more, fill) =>
  follow(container, (box, root, first) => {
    const datasets = root.series.map(({ label }, i) => ({ label, borderColor: COLOURS[i], borderWidth: 1.25 }));
    const data = { datasets };
    const options = { animation: false, maintainAspectRatio: false, elements: { point: { radius: 0 } }, ...more };
    fill(data, first, root);
    box.style.height = '270px';
    const chart = new Chart(box.appendChild(document.createElement('canvas')), { type: 'line', data, options });
    return {
      update(rows) {
        fill(chart.data, rows, root);
        chart.update();
      },
      destroy: () => chart.destroy(),
    };
  });
