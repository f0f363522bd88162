import { MINUTE, type Moment, offsetOf, wallClock } from '../../values/moment.js';

/** The milliseconds since 1970, which put moments in order. One without a zone counts as UTC. */
export const instantOf = (moment: Moment): number => +wallClock(moment) - offsetOf(moment.zone) * MINUTE;
