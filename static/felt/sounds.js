// Quiet sounds made from filtered noise, so there is nothing to download. Off until asked for.

const VOICES = {
  card: { pitch: 1800, sharpness: 0.7, length: 0.09, volume: 0.12, beats: [0] },
  chips: { pitch: 4200, sharpness: 6, length: 0.03, volume: 0.4, beats: [0, 0.06, 0.1] },
  turn: { pitch: 880, sharpness: 60, length: 0.35, volume: 2, beats: [0] },
};

let isOn = false;
let audio;

export function setSound(wanted) {
  isOn = wanted;
}

export function sound(name) {
  // A browser allows no sound before the page has been touched.
  if (!isOn || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  const { pitch, sharpness, length, volume, beats } = VOICES[name];
  const buffer = audio.createBuffer(1, audio.sampleRate * length, audio.sampleRate);
  const samples = buffer.getChannelData(0);
  samples.forEach((_, index) => {
    samples[index] = (Math.random() * 2 - 1) * (1 - index / samples.length) ** 2;
  });
  for (const beat of beats) {
    const noise = new AudioBufferSourceNode(audio, { buffer });
    noise
      .connect(new BiquadFilterNode(audio, { type: "bandpass", frequency: pitch, Q: sharpness }))
      .connect(new GainNode(audio, { gain: volume }))
      .connect(audio.destination);
    noise.start(audio.currentTime + beat);
  }
}
