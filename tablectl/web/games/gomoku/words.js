// What the 五子棋 table says.

/** @import { Context, Json, Words } from "../../contract.d.ts" */
/** @import { Colour, Finish, View } from "./view.d.ts" */
import { colourOfStone, endsInPass } from "./points.js";

/** @type {Record<Colour, Words>} */
export const COLOURS = { black: { zh: "黑棋", en: "Black" }, white: { zh: "白棋", en: "White" } };

/** @type {Record<string, Words>} */
export const FOULS = {
  double_three: { zh: "三三", en: "double three" },
  double_four: { zh: "四四", en: "double four" },
  overline: { zh: "长连", en: "overline" },
};

export const PASS = { zh: "停一手", en: "Pass" };

/** @type {Record<string, Words>} */
export const STONELESS_MOVES = {
  pass: PASS,
  keep: { zh: "不交换", en: "Keep the colours" },
  swap: { zh: "交换", en: "Swap the colours" },
};

/** @type {Record<string, Record<string, Words>>} */
export const CHOICES = {
  rule: {
    freestyle: { zh: "无禁手", en: "Freestyle" },
    standard: { zh: "恰好五连", en: "Exactly five" },
    renju: { zh: "有禁手", en: "Renju" },
  },
  forbidden_move: { refuse: { zh: "不许落子", en: "Is refused" }, lose: { zh: "判负", en: "Loses the game" } },
  opening: {
    none: { zh: "不交换", en: "No swap" },
    swap: { zh: "三手交换", en: "Swap" },
    swap2: { zh: "Swap2 交换", en: "Swap2" },
    third_stone: { zh: "第三手后可交换", en: "Swap after the third stone" },
  },
  scoring: {
    auto: { zh: "随房间类型", en: "By the kind of room" },
    rating: { zh: "等级分", en: "Rating points" },
    cell: { zh: "底分", en: "The base stake" },
  },
};

/** @type {Record<string, Words>} */
const RULE_HELP = {
  freestyle: { zh: "五子或更多连成一线即获胜。", en: "Five or more in a row wins." },
  standard: { zh: "恰好五子连成一线获胜，长连不算。", en: "Exactly five in a row wins. Six or more does nothing." },
  renju: {
    zh: "黑棋须恰好五连，白棋五连或长连都获胜。黑棋有三三、四四和长连禁手，棋盘上以红叉标出。",
    en: "Black wins with exactly five, and white with five or more. Black may not make two threes, two fours or an overline: a red cross marks each such point.",
  },
};

/** @type {Record<string, Words>} */
const OPENING_HELP = {
  swap: {
    zh: "开局方先摆黑、白、黑三子；另一方可以执白落子，也可以交换执黑。",
    en: "The opener places black, white and black. The other player then places white's stone, or swaps and takes black.",
  },
  swap2: {
    zh: "开局方先摆黑、白、黑三子；另一方可以执白落子、交换执黑，或再摆两子，让开局方选颜色。",
    en: "The opener places black, white and black. The other player places white's stone, takes black, or adds two stones and lets the opener choose.",
  },
  third_stone: { zh: "第三手之后，白方可以交换执黑。", en: "After the third stone, white may swap and take black." },
};

/**
 * @param {Record<string, Json>} rules
 * @returns {Words[]}
 */
export function help(rules) {
  const { game_seconds: seconds, max_undos: undos, max_draw_offers: draws } = rules;
  return [
    {
      zh: "黑先白后，轮流在交叉点上落子。",
      en: "Black starts, and the players take turns to put a stone on a crossing.",
    },
    RULE_HELP[rules.rule],
    rules.forbidden_move === "lose" && { zh: "黑棋下在禁手点判负。", en: "Black loses by playing a forbidden point." },
    rules.rule === "renju" &&
      rules.allow_pass && {
        zh: "开局之后可以停一手，双方连续停一手即和棋。",
        en: "After the opening a player may pass. Two passes in a row draw.",
      },
    OPENING_HELP[rules.opening],
    seconds > 0 &&
      rules.turn_seconds > 0 && {
        zh: `每方局时 ${seconds} 秒，用完判负。`,
        en: `Each player has ${seconds} seconds for the game, and loses when they run out.`,
      },
    {
      zh: `每局可请求悔棋 ${undos} 次、求和 ${draws} 次。单步超时由电脑代下一子。`,
      en: `Each may ask for ${undos} undos and offer ${draws} draws. When a turn runs out, the computer places a stone.`,
    },
    {
      zh: "鼠标单击落子。触屏先点选，再点一次确认。键盘用方向键移动，回车落子。",
      en: "Click to place a stone. On a touch screen, tap to aim and again to place. On the keyboard, use the arrows and Enter.",
    },
  ].filter((words) => !!words);
}

/** @type {Record<Finish, Words>} */
const FINISHES = {
  none: { zh: "对局结束", en: "The game is over" },
  five: { zh: "五子连珠", en: "Five in a row" },
  forbidden: { zh: "黑棋禁手", en: "Black played a forbidden point" },
  resigned: { zh: "对方认输", en: "By resignation" },
  time: { zh: "对方超时", en: "On time" },
  agreed: { zh: "双方同意和棋", en: "Drawn by agreement" },
  full_board: { zh: "无处落子，和棋", en: "Drawn: no point is left" },
  passed: { zh: "双方连续停一手，和棋", en: "Drawn: both players passed" },
  left: { zh: "对方离开", en: "The other player left" },
  dismissed: { zh: "对局已解散", en: "The game was dismissed" },
};

/** @type {(view: View, chair: number) => Colour} */
export const colourOfChair = (view, chair) => (view.black === chair ? "black" : "white");

/**
 * Where the game stands, in a line.
 * @param {Context} context
 * @param {View | null} view
 * @param {number | null} chair The viewer's.
 * @returns {Words}
 */
export function standing(context, view, chair) {
  if (!view || view.phase === "starting") return { zh: "等待开局", en: "Waiting for the game to start" };
  if (view.turn === null) {
    const why = FINISHES[view.finish];
    if (view.winner === null) return why;
    const winner = COLOURS[colourOfChair(view, view.winner)];
    return { zh: `${winner.zh}胜：${why.zh}`, en: `${winner.en} wins. ${why.en}` };
  }
  const next = COLOURS[colourOfStone(view.moves.length)];
  const isMine = view.turn === chair;
  const name = context.nameOf(view.turn);
  if (view.phase === "laying") {
    const number = view.moves.length + 1;
    return isMine
      ? { zh: `请摆开局第 ${number} 子（${next.zh}）`, en: `Lay opening stone ${number} (${next.en})` }
      : { zh: `${name} 正在摆开局`, en: `${name} is laying the opening` };
  }
  if (view.phase === "playing") {
    if (endsInPass(view.moves)) {
      return { zh: `对方停一手，轮到${next.zh}`, en: `${next.en} to move, after a pass` };
    }
    return isMine && !context.info.shared_screen
      ? { zh: `轮到你了（${next.zh}）`, en: `Your move (${next.en})` }
      : { zh: `轮到${next.zh}`, en: `${next.en} to move` };
  }
  if (!isMine) return { zh: `${name} 正在选颜色`, en: `${name} is choosing a colour` };
  return view.phase === "choosing"
    ? { zh: "落子即执白，或者：", en: "Place a stone to play White, or:" }
    : { zh: "请选择颜色", en: "Choose your colour" };
}

/**
 * What to say of an event that the board does not show.
 * @param {Context} context
 * @param {Json} event
 * @returns {Words | null}
 */
export function news(context, event) {
  switch (event.type) {
    case "declined":
      return event.offer === "undo"
        ? { zh: "悔棋未获同意", en: "The undo was not agreed" }
        : { zh: "求和未获同意", en: "The draw was not agreed" };
    case "undone": {
      const name = context.nameOf(event.chair);
      return { zh: `${name} 悔棋`, en: `${name} took back a move` };
    }
    case "colours_chosen":
      return event.swapped
        ? { zh: "双方交换了颜色", en: "Colours are swapped" }
        : { zh: "颜色不变", en: "Colours stay" };
    case "deferred":
      return { zh: "再摆两子，由开局方选颜色", en: "Two more stones, then the opener chooses" };
    default:
      return null;
  }
}
