/** @param {HTMLElement} body */
export function mount(body) {}
