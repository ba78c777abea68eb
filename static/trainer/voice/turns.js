// The trainee and the browser take turns, or the microphone would hear the browser's calls as theirs.

// The room and the audio's buffers still hold the last word.
const ECHO = 200;

let traineeHasFinished = Promise.resolve();
let deafUntil = 0;

export const browserIsSpeaking = () => performance.now() < deafUntil;

// Returns what ends the turn.
export function traineesTurn() {
  let finish;
  traineeHasFinished = new Promise((resolve) => {
    finish = resolve;
  });
  return finish;
}

export async function browsersTurn(speakAloud) {
  await traineeHasFinished;
  deafUntil = Infinity;
  try {
    return await speakAloud();
  } finally {
    deafUntil = performance.now() + ECHO;
  }
}
