//! The structs of a client that is already installed.

use crate::round::Highcard;
use tablesink::game::wire::{ClientFacts, Wire, WireOf};
use tablesink::wire::{LaidOut, Layout, LayoutOf};

pub const INSTALLED: WireOf<Highcard> =
    Wire { name: "installed", form: &LaidOut(layout), client: ClientFacts::PLAIN };

fn layout() -> LayoutOf<Highcard> {
    let round = "WORD wMe = view.seat; WORD wBanker = view.dealer; BYTE cbCost = view.stay_cells;
        bool bIn[6] = view.contenders";
    let scene = format!("{round}; bool bWaiting[6] = view.undecided; BYTE cbCard = view.card");
    Layout::packed()
        .event("deal", 100, "Dealt", &format!("{round}; BYTE cbCard = card"))
        .opens_round()
        .event("stay", 101, "Stayed", "WORD wUser = chair")
        .event("fold", 102, "Folded", "WORD wUser = chair")
        .event("show", 103, "Shown", "BYTE cbCards[6] = cards")
        .result("end", 104, "LONGLONG lScore[6] = scores")
        .request("stay", 1, "Stay", "")
        .request("fold", 2, "Fold", "")
        .scene("free", 0, "LONGLONG lCellScore = table.cell_score")
        .scene("playing", 100, &scene)
}
