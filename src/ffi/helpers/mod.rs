//! The `CGameLogic` helpers, exported for hosts and clients that want only those.

mod cards;
#[cfg(feature = "doudizhu")]
mod doudizhu;
#[cfg(feature = "hongzhong")]
mod hongzhong;
