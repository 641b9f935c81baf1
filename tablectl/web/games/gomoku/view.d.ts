// 五子棋 on the `json` wire; src/games/gomoku/messages.rs explains each field.

export type Colour = "black" | "white";
export type Finish =
  "none" | "five" | "forbidden" | "resigned" | "time" | "agreed" | "full_board" | "left" | "dismissed" | "passed";

export interface Point {
  x: number;
  y: number;
}

export interface View {
  phase: "starting" | "playing" | "laying" | "choosing" | "choosing_back" | "over";
  variant: {
    rule: string;
    forbidden_move: `${"refuse" | "lose"}${"" | "_with_passes"}`;
    opening: string;
    game_ms: number;
  };
  black: number;
  turn: number | null;
  clocks_ms: number[];
  turn_began_ms: number;
  offers: ("none" | "draw" | "undo")[];
  undos_left: number[];
  draws_left: number[];
  finish: Finish;
  winner: number | null;
  moves: Point[];
}
