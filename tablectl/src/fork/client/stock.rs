//! What each stock wire expects of a client's header, under the stock header's names.

pub struct StockWire {
    pub game: &'static str,
    pub name: &'static str,
    pub pack: usize,
    /// Each struct's name and fields. A field is its name, the bytes of one element, and any
    /// array lengths.
    pub structs: &'static [(&'static str, &'static str)],
    /// Sub-commands and scenes' statuses.
    pub numbers: &'static [(&'static str, i64)],
}

pub const STOCK_WIRES: [StockWire; 3] = [
    StockWire {
        game: "doudizhu",
        name: "classic",
        pack: 8,
        structs: &[
            ("CMD_S_SendAllCard", "wCurrentUser 2, bCardData 1 3 20, bBackCardData 1 3"),
            ("CMD_S_LandScore", "bLandUser 2, wCurrentUser 2, bLandScore 1, bCurrentScore 1"),
            ("CMD_S_GameStart", "wLandUser 2, bLandScore 1, wCurrentUser 2, bBackCard 1 3"),
            ("CMD_S_OutCard", "bCardCount 1, wCurrentUser 2, wOutCardUser 2, bCardData 1 20"),
            ("CMD_S_PassCard", "bNewTurn 1, wPassUser 2, wCurrentUser 2"),
            ("CMD_S_GameEnd", "lGameTax 4, lGameScore 4 3, bCardCount 1 3, bCardData 1 54"),
            ("CMD_S_StatusFree", "lBaseScore 4, lTurnScore 8 3, lCollectScore 8 3"),
            (
                "CMD_S_StatusScore",
                "bLandScore 1, lBaseScore 4, wCurrentUser 2, bScoreInfo 1 3, bCardData 1 3 20, \
                 bUserTrustee 1 3, lTurnScore 8 3, lCollectScore 8 3",
            ),
            (
                "CMD_S_StatusPlay",
                "wLandUser 2, wBombTime 2, lBaseScore 4, bLandScore 1, wLastOutUser 2, \
                 wCurrentUser 2, bBackCard 1 3, bCardData 1 3 20, bCardCount 1 3, \
                 bTurnCardCount 1, bTurnCardData 1 20, bUserTrustee 1 3, lTurnScore 8 3, \
                 lCollectScore 8 3",
            ),
            ("CMD_C_LandScore", "bLandScore 1"),
            ("CMD_C_OutCard", "bCardCount 1, bCardData 1 20"),
            ("CMD_C_UserTrustee", "wUserChairID 2, bTrustee 1"),
        ],
        numbers: &[
            ("SUB_S_SEND_CARD", 100),
            ("SUB_S_LAND_SCORE", 101),
            ("SUB_S_GAME_START", 102),
            ("SUB_S_OUT_CARD", 103),
            ("SUB_S_PASS_CARD", 104),
            ("SUB_S_GAME_END", 105),
            ("SUB_C_LAND_SCORE", 1),
            ("SUB_C_OUT_CART", 2),
            ("SUB_C_PASS_CARD", 3),
            ("SUB_C_TRUSTEE", 4),
            ("GS_WK_SCORE", 100),
            ("GS_WK_PLAYING", 101),
        ],
    },
    StockWire {
        game: "doudizhu",
        name: "rongyao",
        pack: 1,
        structs: &[
            (
                "CMD_S_GameStart",
                "wStartUser 2, wCurrentUser 2, cbValidCardData 1, cbValidCardIndex 1, \
                 cbCardData 1 17",
            ),
            (
                "CMD_S_CallScore",
                "wCurrentUser 2, wCallScoreUser 2, cbCurrentScore 1, cbUserCallScore 1",
            ),
            (
                "CMD_S_BankerInfo",
                "wBankerUser 2, wCurrentUser 2, cbBankerScore 1, cbBankerCard 1 3",
            ),
            ("CMD_S_OutCard", "cbCardCount 1, wCurrentUser 2, wOutCardUser 2, cbCardData 1 20"),
            ("CMD_S_PassCard", "cbTurnOver 1, wCurrentUser 2, wPassCardUser 2"),
            (
                "CMD_S_GameConclude",
                "lCellScore 4, lGameScore 8 3, bChunTian 1, bFanChunTian 1, cbBombCount 1, \
                 cbEachBombCount 1 3, cbBankerScore 1, cbCardCount 1 3, cbHandCardData 1 54",
            ),
            ("CMD_S_TRUSTEE", "wTrusteeUser 2, bTrustee 1"),
            (
                "CMD_S_StatusFree",
                "lCellScore 4, cbTimeOutCard 1, cbTimeCallScore 1, cbTimeStartGame 1, \
                 cbTimeHeadOutCard 1, lTurnScore 8 3, lCollectScore 8 3",
            ),
            (
                "CMD_S_StatusCall",
                "cbTimeOutCard 1, cbTimeCallScore 1, cbTimeStartGame 1, cbTimeHeadOutCard 1, \
                 lCellScore 4, wCurrentUser 2, cbBankerScore 1, cbScoreInfo 1 3, \
                 cbHandCardData 1 17, cbUserTrustee 1 3, lTurnScore 8 3, lCollectScore 8 3",
            ),
            (
                "CMD_S_StatusPlay",
                "cbTimeOutCard 1, cbTimeCallScore 1, cbTimeStartGame 1, cbTimeHeadOutCard 1, \
                 lCellScore 4, cbBombCount 1, wBankerUser 2, wCurrentUser 2, cbBankerScore 1, \
                 wTurnWiner 2, cbTurnCardCount 1, cbTurnCardData 1 20, cbBankerCard 1 3, \
                 cbHandCardData 1 20, cbHandCardCount 1 3, lTurnScore 8 3, lCollectScore 8 3, \
                 cbUserTrustee 1 3",
            ),
            ("CMD_C_CallScore", "cbCallScore 1"),
            ("CMD_C_OutCard", "cbCardCount 1, cbCardData 1 20"),
            ("CMD_C_TRUSTEE", "bTrustee 1"),
        ],
        numbers: &[
            ("SUB_S_GAME_START", 100),
            ("SUB_S_CALL_SCORE", 101),
            ("SUB_S_BANKER_INFO", 102),
            ("SUB_S_OUT_CARD", 103),
            ("SUB_S_PASS_CARD", 104),
            ("SUB_S_GAME_CONCLUDE", 105),
            ("SUB_S_TRUSTEE", 108),
            ("SUB_C_CALL_SCORE", 1),
            ("SUB_C_OUT_CARD", 2),
            ("SUB_C_PASS_CARD", 3),
            ("SUB_C_TRUSTEE", 4),
            ("GAME_SCENE_CALL", 100),
            ("GAME_SCENE_PLAY", 101),
        ],
    },
    StockWire {
        game: "gomoku",
        name: "classic",
        pack: 8,
        structs: &[
            (
                "CMD_S_GameStart",
                "wGameClock 2, wBlackUser 2, cbRestrict 1, cbTradeUser 1, cbDoubleChess 1",
            ),
            (
                "CMD_S_PlaceChess",
                "cbXPos 1, cbYPos 1, wPlaceUser 2, wCurrentUser 2, wLeftClock 2 2",
            ),
            ("CMD_S_RegretFaile", "cbFaileReason 1"),
            ("CMD_S_RegretResult", "wRegretUser 2, wCurrentUser 2, wRegretCount 2, wLeftClock 2 2"),
            ("CMD_S_GameEnd", "wWinUser 2, lUserScore 4 2"),
            ("CMD_S_StatusFree", "wBlackUser 2"),
            (
                "CMD_S_StatusPlay",
                "wGameClock 2, wBlackUser 2, wCurrentUser 2, cbRestrict 1, cbTradeUser 1, \
                 cbDoubleChess 1, wLeftClock 2 2, cbBegStatus 2 2",
            ),
            ("CMD_C_PlaceChess", "cbXPos 1, cbYPos 1"),
            ("CMD_C_RegretAnswer", "cbApprove 1"),
            ("CMD_C_PeaceAnswer", "cbApprove 1"),
        ],
        numbers: &[
            ("SUB_S_GAME_START", 100),
            ("SUB_S_PLACE_CHESS", 101),
            ("SUB_S_REGRET_REQ", 102),
            ("SUB_S_REGRET_FAILE", 103),
            ("SUB_S_REGRET_RESULT", 104),
            ("SUB_S_PEACE_REQ", 105),
            ("SUB_S_PEACE_ANSWER", 106),
            ("SUB_S_BLACK_TRADE", 107),
            ("SUB_S_GAME_END", 108),
            ("SUB_S_CHESS_MANUAL", 109),
            ("SUB_C_PLACE_CHESS", 1),
            ("SUB_C_REGRET_REQ", 2),
            ("SUB_C_REGRET_ANSWER", 3),
            ("SUB_C_PEACE_REQ", 4),
            ("SUB_C_PEACE_ANSWER", 5),
            ("SUB_C_GIVEUP_REQ", 6),
            ("SUB_C_TRADE_REQ", 7),
        ],
    },
];

/// The start of a room's custom rule, as the `rongyao` wire reads it. No field of it is padded.
pub const RONGYAO_CUSTOM_RULE: &str = "wMaxScoreTimes 2, wFleeScoreTimes 2, cbFleeScorePatch 1, \
    cbTimeOutCard 1, cbTimeCallScore 1, cbTimeStartGame 1, cbTimeHeadOutCard 1";

pub struct Expected {
    pub name: &'static str,
    pub offset: usize,
    pub element_size: usize,
    pub size: usize,
}

/// The fields in their places, and the struct's size.
pub fn lay_out(fields: &'static str, pack: usize) -> (Vec<Expected>, usize) {
    let (mut end, mut alignment) = (0_usize, 1);
    let place = |field: &'static str| {
        let (name, numbers) = field.trim().split_once(' ').unwrap_or_default();
        let numbers: Vec<usize> = numbers.split(' ').flat_map(str::parse).collect();
        let (element_size, size) = (numbers[0], numbers.iter().product());
        let offset = end.next_multiple_of(element_size.min(pack));
        (end, alignment) = (offset + size, alignment.max(element_size.min(pack)));
        Expected { name, offset, element_size, size }
    };
    (fields.split(',').map(place).collect(), end.next_multiple_of(alignment))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_structs_have_the_sizes_that_the_stock_clients_check() {
        let sizes: [&[usize]; 3] = [
            &[66, 6, 10, 26, 6, 76, 56, 128, 152, 1, 21, 4],
            &[23, 6, 8, 25, 5, 92, 3, 56, 82, 114, 1, 21, 1],
            &[8, 10, 1, 10, 12, 2, 18, 2, 1, 1],
        ];
        for (wire, sizes) in STOCK_WIRES.iter().zip(sizes) {
            let own: Vec<_> = wire.structs.iter().map(|it| lay_out(it.1, wire.pack).1).collect();
            assert_eq!(own, sizes, "{} {}", wire.game, wire.name);
        }
    }
}
