//! The numbers by which the bot judges, in the points of `worth`. Self-play found them: see
//! `tuning`.
//!
//! The `first` peasant plays just after the landlord, and the `last` just before. A `near_end`
//! weight is divided by the cards left in a hand, and a `by_value` weight is earned for each 256
//! points that the rest of the hand is worth.

macro_rules! weights {
    ($($name:ident = $value:literal +- $step:literal,)*) => {
        #[derive(Clone, Copy, Debug)]
        pub(super) struct Weights {
            $(pub $name: i32,)*
        }

        pub(super) const WEIGHTS: Weights = Weights { $($name: $value,)* };

        #[cfg(test)]
        impl Weights {
            /// Each weight, with the step by which tuning varies it.
            pub fn each_mut(&mut self) -> impl Iterator<Item = (&mut i32, i32)> {
                [$((&mut self.$name, $step),)*].into_iter()
            }
        }
    };
}

weights! {
    // A set's worth falls from `top`, where nothing tops it, towards `floor`. It is halfway there
    // when `halfway` eighths of a card could top it.
    single_top = 117 +- 14,
    single_floor = -143 +- 10,
    single_halfway = 8 +- 3,
    pair_top = 69 +- 16,
    pair_floor = -119 +- 12,
    pair_halfway = 28 +- 6,
    trio_top = 62 +- 20,
    trio_floor = -38 +- 20,
    trio_halfway = 68 +- 20,
    // For each two and joker, on top of its set.
    two = 27 +- 12,
    joker = 63 +- 14,
    bomb = 338 +- 25,
    rocket = 193 +- 25,
    straight = -32 +- 16,
    pair_chain = 18 +- 20,
    chain_per_rank = -2 +- 4,
    chain_per_length = 10 +- 6,
    // For each trio that joins the one below it in a plane.
    plane_link = 79 +- 30,

    // What makes a lead attractive.
    landlord_lead_per_rank = -19 +- 3,
    landlord_single = -73 +- 18,
    landlord_pair = 1 +- 18,
    first_lead_per_rank = -9 +- 4,
    first_single = 76 +- 20,
    first_pair = 38 +- 20,
    last_lead_per_rank = -5 +- 4,
    last_single = -10 +- 20,
    last_pair = 33 +- 20,
    lead_trio = 52 +- 20,
    lead_chain = 81 +- 25,
    lead_per_card = 12 +- 5,
    lead_per_alike = 97 +- 12,
    lead_per_rank_near_end = -6 +- 14,
    lead_per_rank_near_own_end = -2 +- 12,
    lead_small_near_partners_end = 172 +- 90,
    lead_can_retake = 22 +- 15,
    lead_spends_control = -82 +- 25,
    lead_may_let_pair_out = -336 +- 60,
    lead_small_near_end = 88 +- 60,

    // What it is worth to top an opponent.
    landlord_tops_first = 25 +- 18,
    landlord_tops_last = -13 +- 18,
    landlord_top_per_rank = -5 +- 4,
    landlord_top_near_end = 1190 +- 100,
    landlord_top_by_value = 91 +- 20,
    first_tops = 92 +- 20,
    first_top_per_rank = -7 +- 4,
    last_tops = 118 +- 20,
    last_top_per_rank = -5 +- 4,
    peasant_top_near_end = 1036 +- 100,
    peasant_top_by_value = 15 +- 16,
    top_near_own_end = 237 +- 100,
    top_near_others_end = 4 +- 120,
    top_near_partners_end = 212 +- 120,
    top_per_rank_near_end = -3 +- 20,
    top_single = -3 +- 18,
    top_per_topped_rank = 12 +- 4,
    top_per_card = 24 +- 8,
    top_for_sure = -16 +- 18,
    top_with_bomb = -99 +- 35,
    bomb_by_value = 72 +- 35,

    // What it is worth to top the partner.
    first_overtakes = 10 +- 25,
    last_overtakes = -6 +- 20,
    overtake_large = -316 +- 50,
    overtake_per_rank = 10 +- 4,
    overtake_per_partners_rank = -12 +- 5,
    overtake_near_end = -150 +- 100,
    overtake_near_own_end = 191 +- 100,
    overtake_by_value = 51 +- 20,
}
