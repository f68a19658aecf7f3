import { html, type TemplateResult } from 'lit';

const PATHS = {
  flame: 'M12 3c1 4 6 6 6 11a6 6 0 0 1-12 0c0-2 1-3.5 2-4.5.3 1.5 1 2.2 2 2.5-.5-3 0-6.5 2-9z',
  check: 'M5 12.5l4.5 4.5L19 7.5',
  gift: 'M4 8h16v4H4zM6 12v8h12v-8M12 8v12M12 8C7 8 8 2 12 8c4-6 5 0 0 0',
  frozen: 'M12 3v18M4.2 7.5l15.6 9M4.2 16.5l15.6-9',
  made_up: 'M5 5v5h5M5.5 10a7 7 0 1 1 .5 5.5',
  draw: 'M5 5h14v14H5zM9 9h.01M15 15h.01M15 9h.01M9 15h.01',
  boost: 'M13 3L5 14h6l-1 7 8-11h-6z',
  excused: 'M6 12h12',
  plus: 'M12 6v12M6 12h12',
  left: 'M14 6l-6 6 6 6',
  right: 'M10 6l6 6-6 6',
};

export function icon(name: keyof typeof PATHS): TemplateResult {
  return html`<svg class=${name} viewBox="0 0 24 24" aria-hidden="true"><path d=${PATHS[name]}></path></svg>`;
}
