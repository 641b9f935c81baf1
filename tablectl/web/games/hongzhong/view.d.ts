// 红中麻将 on the `json` wire; src/games/hongzhong/messages.rs explains each field.

export type MeldKind = "pung" | "added_kong" | "claimed_kong" | "concealed_kong";
export type Move = { type: "discard" | "pung" | "kong"; tile: number } | { type: "win" | "pass"; tile?: undefined };

export interface Meld {
  tile: number;
  kind: MeldKind;
  from: number;
}

export interface Showdown {
  finish: "none" | "own_draw" | "robbed_kong" | "wall_empty";
  winner: number | null;
  tile: number;
  hands: number[][];
  reserve: number[];
  horses: number;
  hits: number;
  multiplier: number;
  kong_cells: number[];
}

export interface View {
  seat: number | null;
  phase: "dealing" | "discarding" | "claiming" | "over";
  horses: number;
  players: number[];
  banker: number | null;
  turn: number | null;
  open: number;
  wall: number;
  hand: number[];
  drawn: number;
  seats: { count: number; melds: Meld[]; discards: number[] }[];
  showdown: Showdown;
}
