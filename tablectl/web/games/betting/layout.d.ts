// What 21点 and 十点半 each tell the table that they share.

import type { Context, Json, TableState, Words } from "../../contract.d.ts";

export interface Label {
  text: string;
  tone?: "win" | "lose" | "gold";
}

export interface ShownHand {
  /** Null for the house. */
  chair: number | null;
  /** 0 is face down. */
  cards: number[];
  total: string;
  labels: Label[];
  stake?: number;
  isCurrent?: boolean;
  /** Bust, given up or left. */
  isOut?: boolean;
  /** The viewer sees the first card, and the others do not. */
  hasSecret?: boolean;
}

export interface Layout {
  /** The name of the computer's place, if it has one. */
  house: Words | null;
  /** In the order of the deal. One without cards shows its stake and labels. */
  hands: ShownHand[];
  banker?: number | null;
  status: Words;
}

export interface BettingGame {
  /** The lines printed on the felt. */
  motto: Words[];
  /** What a practice preset lets the computer do. */
  practice: Words | null;
  layout(state: TableState, context: Context): Layout;
  /** Words for a move that depend on the round. */
  nameMove?(move: Json, state: TableState): Words | null;
  /** A control of the game's own, beside the moves. */
  extra?: HTMLElement;
}
