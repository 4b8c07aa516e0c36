/**
 * Tabs take turns where they can: plain HTTP has no locks, and blocked storage refuses them.
 * @param {string} name What they take turns at.
 * @param {() => Promise<void>} work It never rejects.
 * @returns {Promise<void>}
 */
export const inTurn = (name, work) => navigator.locks?.request(name, work).catch(work) ?? work();
