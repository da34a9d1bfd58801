/** From the Okabe-Ito set, which stays distinct under every common colour blindness. */
export const PALETTE = {
  actor: 0x56b4e9,
  enemy: 0xe69f00,
  ally: 0xffffff,
  provoked: 0xf0e442,
  danger: 0xd55e00,
  /** Behind every line and label, so that they show on any map. */
  ink: 0x11131a,
} as const;
