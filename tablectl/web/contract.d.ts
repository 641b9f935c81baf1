// What the server, the page's shell and each game's table agree on.

/** A game's view, move or event, as the `json` wire spells it. Each game narrows its own. */
export type Json = any;
export type Level = "easy" | "normal" | "hard";
export type Language = "zh" | "en";
export type Words = Record<Language, string>;

/** The wire's `TableView`. */
export interface TableView {
  playing: boolean;
  round_id: number[];
  cell_score: number;
  players: number[];
  left: number[];
  offline: number[];
  autoplay: number[];
  bots: number[];
  awaited: number[];
  /** Up to date when the state was sent. */
  turn_left_ms: number;
  tallies: { last_score: number; total_score: number }[];
}

export interface Seat {
  user: number;
  /** Empty for a bot, which the page names in its own language. */
  name: string;
  balance: number;
  bot: Level | null;
  ready: boolean;
  online: boolean;
}

export interface Settlement {
  ending: "leaver" | "finished" | "dismissed" | "voided";
  house: number;
  seats: { chair: number; kind: "void" | "win" | "lose" | "draw" | "flee"; score: number; revenue: number }[];
}

/** All that one person knows of a table. The server sends it whole after each step. */
export interface TableState {
  id: string;
  /** By chair. */
  seats: (Seat | null)[];
  spectators: string[];
  /** The chair that this person plays, or null. At a shared screen, the chair that is due. */
  chair: number | null;
  /** By chair: the name of the turn, for each that this person plays. */
  turns: (number | null)[];
  table: TableView;
  /** The game's view of the round in play, or of the last one until someone sits down. */
  round: Json | null;
  /** The moves open to this person, in the order of hints. */
  moves: Json[];
  /**
   * The wire's events and notices that this person was sent since the last state, in order.
   * The server adds `{type: "timed_out", move}` for a move that was made because their time ran out.
   */
  events: Json[];
  /** The last round's final settlement, between rounds. */
  result: Settlement | null;
}

/** What does not change at a table. */
export interface TableInfo {
  id: string;
  game: string;
  title: string;
  /** The rules in force, passwords masked. */
  rules: Record<string, Json>;
  min_players: number;
  /** One person plays every chair. */
  shared_screen: boolean;
  /** How many seconds a seat is kept between rounds for someone who is away. A replay has none. */
  keep_seat?: number;
}

export interface Listing {
  id: string;
  game: string;
  playing: boolean;
  seats: (Pick<Seat, "name" | "bot"> | null)[];
  /** This person has a seat there. */
  mine: boolean;
  /** For one's own, when anything last happened there, in Unix seconds. */
  time?: number | null;
}

export interface Me {
  user: number;
  name: string;
  balance: number;
}

export interface ChatLine {
  /** Null for a line of the table's own. */
  name: string | null;
  user?: number;
  chair: number | null;
  text: string;
  /** A line of the table's own, in each language. */
  words?: Words;
}

/** Text frames on the WebSocket at `/ws`. The first must be `hello`. */
export type Request =
  /** Without a token that the server knows, it needs a name, and makes a person. */
  | { t: "hello"; token?: string; name?: string }
  | { t: "rename"; name: string }
  /** Leaves the table's page, and lists the tables. A seat in a round is kept, as offline. */
  | { t: "lobby" }
  | {
      t: "create";
      rules: Record<string, Json>;
      cell_score?: number;
      /** Whether the lobby shows it. Anyone with its link may come either way. */
      listed?: boolean;
      /** The maker's chair; by default 0. */
      chair?: number;
      /** Bots for the lowest free chairs. */
      bots?: Level[];
      /** Only for 五子棋, which has no secrets. */
      shared_screen?: boolean;
    }
  /** Returns to one's seat there, or else watches. */
  | { t: "join"; table: string }
  | { t: "sit"; chair: number }
  /** Gives up the seat, and watches. In a round it costs what leaving costs, or with `between_rounds` is refused. */
  | { t: "stand"; between_rounds?: boolean }
  /** Gives up one's seat at any table, between rounds. */
  | { t: "discard"; table: string }
  /** A round starts when all who sit are ready, and they are enough. */
  | { t: "ready"; on: boolean }
  /** A sitter fills a free chair between rounds, or with null frees a bot's. */
  | { t: "bot"; chair: number; level: Level | null }
  /**
   * A game's move, `set_autoplay` or `add_entropy`. The page does not show a refusal that has an `id`.
   * `chair` picks a side of a shared screen other than the one that is due.
   * With `turn`, it is refused as `stale_turn` unless that is still the name of the chair's turn.
   */
  | { t: "move"; move: Json; id?: number; chair?: number; turn?: number }
  /** Answered once all earlier requests have been taken. */
  | { t: "ping" }
  /** Answered with the bot's move for this seat. */
  | { t: "hint"; id: number }
  /** A question for the module's judge, under the table's game and rules, with no `level`. */
  | { t: "ask"; id: number; question: Record<string, Json> }
  | { t: "chat"; text: string };

export type Reply =
  | { t: "welcome"; token: string; me: Me }
  | { t: "me"; me: Me }
  | { t: "pong" }
  /** Sent again, at most once a second, while the list changes. */
  | { t: "lobby"; tables: Listing[] }
  /** A `state` follows. */
  | { t: "joined"; info: TableInfo; chat: ChatLine[] }
  | { t: "state"; state: TableState }
  | { t: "answer"; id: number; answer: Json }
  | { t: "chat"; line: ChatLine }
  /** `code` is for the page to word; `cause` is English. `id` is that of a refused hint or question. */
  | { t: "error"; code: ErrorCode; cause: string; request?: Request["t"]; id?: number; rule?: BadRule | null };

/** The key that a `bad_rules` error is about, and the module's code for what is wrong with it. */
export interface BadRule {
  key: string;
  code: string;
}

export type ErrorCode =
  | "need_name"
  | "bad_name"
  | "bad_request"
  | "bad_rules"
  | "no_table"
  | "seat_taken"
  | "not_seated"
  | "in_round"
  | "seated_elsewhere"
  | "refused"
  | "stale_turn"
  | "too_long"
  | "too_fast"
  | "too_many_tables"
  | "server_full"
  | "address_full"
  | "storage";

/** `GET /api/module`. */
export interface Catalog {
  name: string;
  version: string;
  games: {
    name: string;
    title: string;
    /** What the bytes of its deck stand for. */
    faces: "cards" | "tiles" | null;
    default_rules: Record<string, Json>;
    schema: Json | null;
  }[];
  /** Those that this module opens. `name` is the file's, without its ending. */
  presets: { name: string; game: string; rules: Record<string, Json> }[];
}

/**
 * `GET /api/rounds?before=NUMBER` lists one's own finished rounds, newest first, 50 at a time.
 * `GET /api/rounds/ROUND/replay` is a `Replay`, as one's own seat saw it.
 * `GET /api/rounds/ROUND/record` is the record, as a file of one line.
 * Each needs `Authorization: Bearer TOKEN` of someone who played in the round.
 */
export interface PastRound {
  number: number;
  round: string;
  game: string;
  /** Unix seconds. */
  time: number;
  chair: number;
  score: number;
  /** By chair. */
  seats: (Pick<Seat, "name" | "bot"> | null)[];
}

export interface Replay {
  info: TableInfo;
  summary: PastRound;
  cell_score: number;
  /** `ReplayRecord`'s. */
  steps: {
    ms: number;
    kind: string;
    chair: number | null;
    move: Json;
    events: Json[];
    view: Json;
    settlement: Settlement | null;
  }[];
  error: string | null;
}

export type Sound = "deal" | "play" | "pass" | "bomb" | "stone" | "chip" | "turn" | "win" | "lose";

/** What the shell lends a game's table. */
export interface Context {
  info: TableInfo;
  language: Language;
  /** Picks the words in the page's language. */
  say(words: Words): string;
  /** A byte of this game's deck as a card or a tile, or null if it is neither. 0 is a back. */
  face(byte: number): HTMLElement | null;
  /** Whether this is a past round, in which nothing can be sent. */
  isReplay: boolean;
  /**
   * Answers the turn on show, once: the shell drops a second move, and one that a stray press makes.
   * `chair` picks a side of a shared screen other than the one that is due.
   */
  send(move: Json, chair?: number): void;
  hint(): Promise<Json>;
  ask(question: Record<string, Json>): Promise<Json>;
  sound(name: Sound): void;
  /** A short line that fades, and that a screen reader speaks. */
  toast(text: string): void;
  /**
   * The shell's element for a chair, which it keeps up to date: name, scores, clock, whose turn,
   * ready, offline and autoplay; or for a free chair, the buttons to sit and to add a bot.
   * The table must place one for every chair. It is about 9rem by 3.5rem, and can shrink to 6rem.
   */
  seatBadge(chair: number): HTMLElement;
  nameOf(chair: number): string;
}

export interface Screen {
  /** Shows a state, with or without a round. It keeps the selection and the focus where they still apply. */
  render(state: TableState): void;
  destroy?(): void;
}

/** What the view's seat would pay to leave now, or the most that it could. */
export type LeavingCost = (
  view: Json,
  table: { rules: Record<string, Json>; cellScore: number },
) => { points: number; isCeiling?: boolean };

/**
 * The default export of `games/NAME.js`, beside which `games/NAME.css` is loaded. The shell shows
 * all else: the header, ready, autoplay (托管), standing up, the result, the rules, chat and sound.
 * It mounts the table again when the language changes.
 */
export interface GameTable {
  title: Words;
  /** How to play under these rules, a paragraph each. */
  help(rules: Record<string, Json>): Words[];
  /** Names for the choices in the rules' form, by key and value. */
  choices?: Record<string, Record<string, Words>>;
  /** English names for the rules, where a key spelled out would not do. The schema has the Chinese. */
  ruleNames?: Record<string, string>;
  /** The keys that do nothing under these rules, and are not shown. */
  idleRules?(rules: Record<string, Json>): (string | false)[];
  /** Without it, a leaver is warned of no amount. */
  leavingCost?: LeavingCost;
  /** A move in words, for one that was made on a timeout. */
  moveName?(move: Json): Words | undefined;
  /** What a new table gets in place of the module's defaults. */
  startingRules?: Record<string, Json>;
  /** `root` is green felt. It is a CSS size container, as small as 22rem by 25rem or 36rem by 20rem. */
  mount(root: HTMLElement, context: Context): Screen;
}
