// Sound as the server takes it: mono, 16 bits, 16 kHz. Here it is a list of frames of 10 ms.

export const RATE = 16_000;
export const FRAME_LENGTH = 160;
export const framesIn = (milliseconds) => Math.round((milliseconds * RATE) / 1000 / FRAME_LENGTH);

const HEADER = 44;

export function wavOf(frames) {
  const size = frames.length * FRAME_LENGTH * 2;
  const wav = new DataView(new ArrayBuffer(HEADER + size));
  // Each 16-bit pair of fields is written as one: PCM and mono, then 2 bytes and 16 bits a sample.
  const header = ["RIFF", HEADER - 8 + size, "WAVE", "fmt ", 16, 0x1_0001, RATE, RATE * 2, 0x10_0002, "data", size];
  for (const [index, field] of header.entries()) {
    if (typeof field === "number") wav.setUint32(index * 4, field, true);
    else new Uint8Array(wav.buffer).set(new TextEncoder().encode(field), index * 4);
  }
  let offset = HEADER;
  for (const frame of frames) {
    for (const sample of frame) {
      wav.setInt16(offset, Math.round(Math.max(-1, Math.min(1, sample)) * 0x7fff), true);
      offset += 2;
    }
  }
  return new Blob([wav.buffer], { type: "audio/wav" });
}
