// The microphone itself, from asking for it to letting it go.

import { FRAME_LENGTH, RATE } from "./sound.js";

// Gain control would turn a quiet room up until the next table's calls were as loud as the trainee's.
const WANTED = { channelCount: 1, echoCancellation: true, noiseSuppression: false, autoGainControl: false };
const FILTERS = [
  { type: "highpass", frequency: 70, Q: -3 },
  // What is over half of RATE would fold down into the speech.
  ...Array(3).fill({ type: "lowpass", frequency: 7000, Q: -3 }),
];
const TROUBLES = { NotAllowedError: "refused", SecurityError: "refused", NotFoundError: "none" };

// Reports "on", "asleep" while the browser wants a tap first, or the name of a trouble, until `stop` is
// aborted. Call it within the tap, if there is one: only then may Safari start audio.
export async function capture({ onFrame, onState, stop }) {
  const report = (state) => stop.aborted || onState(state);
  const whenStopped = (release) => (stop.aborted ? release() : stop.addEventListener("abort", release));
  try {
    // At the device's own rate, since Safari and Firefox will not join a microphone to any other.
    const audio = new AudioContext();
    whenStopped(() => audio.close());
    const stream = await navigator.mediaDevices.getUserMedia({ audio: WANTED });
    const [track] = stream.getAudioTracks();
    whenStopped(() => track.stop());
    await audio.audioWorklet.addModule(new URL("worklet.js", import.meta.url));
    if (stop.aborted) return;

    const frames = new AudioWorkletNode(audio, "frames", {
      channelCount: 1,
      channelCountMode: "explicit",
      processorOptions: { rate: RATE, length: FRAME_LENGTH },
    });
    frames.port.onmessage = ({ data }) => stop.aborted || onFrame(data);
    const source = audio.createMediaStreamSource(stream);
    // This also keeps the source from the garbage collector.
    whenStopped(() => source.disconnect());
    const filters = FILTERS.map((filter) => new BiquadFilterNode(audio, filter));
    // The worklet puts out silence, but Safari runs only what leads to the speakers.
    [source, ...filters, frames, audio.destination].reduce((from, to) => from.connect(to));

    const check = () => report(audio.state === "running" && !track.muted ? "on" : "asleep");
    const until = { signal: stop };
    audio.addEventListener("statechange", check, until);
    for (const change of ["mute", "unmute"]) track.addEventListener(change, check, until);
    track.addEventListener("ended", () => report("lost"), until);
    for (const gesture of ["pointerup", "keydown"]) {
      addEventListener(gesture, () => audio.resume().catch(check), { ...until, capture: true });
    }
    audio.resume().catch(check);
    check();
  } catch (error) {
    report(TROUBLES[error.name] ?? "lost");
  }
}
