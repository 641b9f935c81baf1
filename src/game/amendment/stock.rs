//! The base's stock wires, lent to the amended game.

use super::{Amended, Amendment};
use crate::codec::{Notice, User};
use crate::game::{ActionOf, EventOf, Game, Rules, RulesOf, Terms};
use crate::wire::{Packets, Request, Scene, Seen, Wire};
use crate::{Chair, Result};
use serde_json::{Map, Value};
use std::marker::PhantomData;

type ViewOf<A> = <Amended<A> as Game>::View;
type RequestOf<A> = Request<ActionOf<Amended<A>>>;

/// The base's stock wire with this index.
struct Lent<A, const INDEX: usize>(PhantomData<fn() -> A>);

impl<A: Amendment> Amended<A> {
    pub(super) const BASE_WIRES: &'static [&'static dyn Wire<Self>] = {
        let all: &[&dyn Wire<Self>] = &[
            &Lent::<A, 0>(PhantomData),
            &Lent::<A, 1>(PhantomData),
            &Lent::<A, 2>(PhantomData),
            &Lent::<A, 3>(PhantomData),
        ];
        let count = A::Base::STOCK_WIRES.len();
        assert!(count <= all.len(), "a game with over four stock wires cannot be amended");
        all.split_at(count).0
    };
}

impl<A: Amendment, const INDEX: usize> Lent<A, INDEX> {
    fn wire(&self) -> &'static dyn Wire<A::Base> {
        A::Base::STOCK_WIRES[INDEX]
    }
}

fn base_rules<A: Amendment>(rules: &RulesOf<Amended<A>>) -> RulesOf<A::Base> {
    Rules { table: rules.table, game: rules.game.clone() }
}

fn as_base<A: Amendment, R>(
    seen: &Seen<'_, Amended<A>>,
    read: impl FnOnce(&Seen<'_, A::Base>) -> R,
) -> R {
    read(&Seen {
        rules: &base_rules::<A>(seen.rules),
        table: seen.table,
        carry: seen.carry,
        viewer: seen.viewer,
        round_ms: seen.round_ms,
        game: seen.game.map(|game| &game.base),
    })
}

#[deny(clippy::missing_trait_methods, reason = "a default would hide the base's own")]
impl<A: Amendment, const INDEX: usize> Wire<Amended<A>> for Lent<A, INDEX> {
    fn name(&self) -> &'static str {
        self.wire().name()
    }

    fn default_rules(&self) -> &'static str {
        self.wire().default_rules()
    }

    fn custom_rules(&self, bytes: &[u8]) -> Result<Map<String, Value>> {
        self.wire().custom_rules(bytes)
    }

    fn check(&self, rules: &RulesOf<Amended<A>>, terms: &Terms) -> Result<()> {
        self.wire().check(&base_rules::<A>(rules), terms)
    }

    fn told_once(&self, rules: &RulesOf<Amended<A>>) -> Vec<(&'static str, u32)> {
        self.wire().told_once(&base_rules::<A>(rules))
    }

    fn carries_proof(&self) -> bool {
        self.wire().carries_proof()
    }

    fn score_limit(&self) -> i64 {
        self.wire().score_limit()
    }

    fn cell_score_limit(&self) -> i64 {
        self.wire().cell_score_limit()
    }

    fn backstop_ms(&self) -> Option<u32> {
        self.wire().backstop_ms()
    }

    fn strands_client(&self, action: &ActionOf<A::Base>) -> bool {
        self.wire().strands_client(action)
    }

    fn has_renewal(&self) -> bool {
        self.wire().has_renewal()
    }

    fn pause_ms(&self, view: &ViewOf<A>) -> u32 {
        self.wire().pause_ms(view)
    }

    fn substitute(
        &self,
        action: &ActionOf<A::Base>,
        seen: &Seen<'_, Amended<A>>,
    ) -> Option<ActionOf<A::Base>> {
        as_base(seen, |seen| self.wire().substitute(action, seen))
    }

    fn game_status(&self, seen: &Seen<'_, Amended<A>>) -> u8 {
        as_base(seen, |seen| self.wire().game_status(seen))
    }

    fn read_request(&self, chair: Chair, sub: u16, data: &[u8]) -> Result<RequestOf<A>> {
        self.wire().read_request(chair, sub, data)
    }

    fn write_event(
        &self,
        rules: &RulesOf<Amended<A>>,
        event: &EventOf<A::Base>,
        out: &mut Packets<'_>,
    ) {
        self.wire().write_event(&base_rules::<A>(rules), event, out);
    }

    fn write_notice(&self, notice: &Notice, seen: &Seen<'_, Amended<A>>, out: &mut Packets<'_>) {
        as_base(seen, |seen| self.wire().write_notice(notice, seen, out));
    }

    fn write_refusal(
        &self,
        sub: u16,
        request: &RequestOf<A>,
        seen: &Seen<'_, Amended<A>>,
        out: &mut Packets<'_>,
    ) {
        as_base(seen, |seen| self.wire().write_refusal(sub, request, seen, out));
    }

    fn write_scene(&self, seen: &Seen<'_, Amended<A>>, out: &mut Packets<'_>) {
        as_base(seen, |seen| self.wire().write_scene(seen, out));
    }

    fn write_refresh(&self, seen: &Seen<'_, Amended<A>>, out: &mut Packets<'_>) {
        as_base(seen, |seen| self.wire().write_refresh(seen, out));
    }

    fn write_renewal(&self, seen: &Seen<'_, Amended<A>>, out: &mut Packets<'_>) {
        as_base(seen, |seen| self.wire().write_renewal(seen, out));
    }

    fn write_request(
        &self,
        chair: Chair,
        request: &RequestOf<A>,
        out: &mut Packets<'_>,
    ) -> Result<()> {
        self.wire().write_request(chair, request, out)
    }

    fn read_message(
        &self,
        rules: &RulesOf<Amended<A>>,
        me: User,
        sub: u16,
        data: &[u8],
        scene: &mut Scene<ViewOf<A>>,
    ) -> Result<()> {
        self.wire().read_message(&base_rules::<A>(rules), me, sub, data, scene)
    }

    fn read_scene(
        &self,
        rules: &RulesOf<Amended<A>>,
        me: User,
        game_status: u8,
        data: &[u8],
        scene: &mut Scene<ViewOf<A>>,
    ) -> Result<()> {
        self.wire().read_scene(&base_rules::<A>(rules), me, game_status, data, scene)
    }
}
