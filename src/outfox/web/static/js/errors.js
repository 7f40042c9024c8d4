/** Input that cannot be used. The message is written for the player. */
export class Refused extends Error {}

/** Python was stopped before it answered. */
export class Stopped extends Error {}

/** Python crashed, or never started. */
export class Broken extends Error {}
