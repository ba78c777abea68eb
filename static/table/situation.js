// What a frame, or the page, puts before the player.

export function situationIn(root) {
  const panel = root.getElementById("panel");
  const { mode, spots, resting, inPlay } = panel.dataset;
  const quoted = ["window", "turn", "spot"].map((name) => panel.querySelector(`[name=${name}]`)?.value);
  const question = quoted.filter(Boolean).join(" ");
  const seating = `${spots} ${resting}`;
  return {
    mode,
    question,
    seating,
    // While this stays the same, so does the meaning of each of the dock's buttons.
    controls: `${mode} ${question} ${seating}`,
    balance: root.querySelector("#balance b")?.dataset.amount,
    hasHandInPlay: inPlay !== undefined,
  };
}
