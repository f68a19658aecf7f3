import { CheckInElement } from './check-in.element';

if (!customElements.get('daymark-check-in')) customElements.define('daymark-check-in', CheckInElement);
