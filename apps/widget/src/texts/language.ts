/** The nearest `lang`, also across the shadow roots of the page's own components. */
export function languageOf(element: Element): string {
  const root = element.getRootNode();
  const declared = element.closest('[lang]:not([lang=""])')?.getAttribute('lang');
  return declared ?? (root instanceof ShadowRoot ? languageOf(root.host) : navigator.language);
}

export function watchLanguage(element: Element, onChange: () => void, signal: AbortSignal): void {
  const root = element.getRootNode();
  const observer = new MutationObserver(onChange);
  observer.observe(root, { subtree: true, attributeFilter: ['lang'] });
  signal.addEventListener('abort', () => observer.disconnect());
  if (root instanceof ShadowRoot) watchLanguage(root.host, onChange, signal);
}
