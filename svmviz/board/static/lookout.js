// Tells Python when a container has been scrolled into sight.

/** @param {Component} component @returns {() => void} */
export function lookout(component) {
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
    observer.disconnect();
    component.setStateValue("seen", true);
  });
  const { container, seen } = component.data;
  const place = component.parentElement.closest(`.st-key-${container}`);
  if (place && !seen) observer.observe(place);
  return () => observer.disconnect();
}
