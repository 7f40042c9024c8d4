/** Makes `inTurn(action)`: each action starts when the one before has ended, however it ended. */
export function takingTurns() {
  let last = Promise.resolve();
  return (action) => {
    const result = last.then(action);
    last = result.catch(() => {});
    return result.then((value) => value); // a promise of its own, so a failure is still reported
  };
}
