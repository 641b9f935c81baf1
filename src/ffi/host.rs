//! A C host's callbacks as a [`Host`].

use super::boundary::c_line;
use super::pointers::level;
use super::stopwatch::Stopwatch;
use super::types::*;
use crate::codec::{Ending, User};
use crate::table::{ClientKind, Delivery, Host, LogLevel, ScoreLine, Settlement, Sitter, TIMER_ID};
use crate::{Chair, Error, MAX_CHAIRS, Result};
use std::ptr;

const MAX_LINE_BYTES: usize = 512;

pub(super) struct CHost(TsHost, Stopwatch);

/// Calls a callback if the host has set it.
macro_rules! call {
    ($host:ident.$callback:ident($($argument:expr),*)) => {
        // SAFETY: the host vouched for its callbacks and context in InitTableFrameSink, and
        // every pointer that is passed outlives the call.
        $host.0.$callback.map(|callback| unsafe { callback($host.0.context, $($argument),*) })
    };
}

impl CHost {
    pub(super) fn new(host: TsHost, stopwatch: Stopwatch) -> Result<Self> {
        if host.reserved != 0 {
            return Err(Error::argument(format!("host.reserved is {}, not 0", host.reserved)));
        }
        let required = [
            ("GetClockMs", host.GetClockMs.is_some()),
            ("GetSeatInfo", host.GetSeatInfo.is_some()),
            ("SendTableData", host.SendTableData.is_some()),
            ("SetGameTimer", host.SetGameTimer.is_some()),
            ("WriteUserScore", host.WriteUserScore.is_some() || host.WriteSettlement.is_some()),
            ("ConcludeGame", host.ConcludeGame.is_some()),
        ];
        match required.iter().find(|(_, is_set)| !is_set) {
            Some((name, _)) => Err(Error::argument(format!("host.{name} is null"))),
            None => Ok(Self(host, stopwatch)),
        }
    }

    pub(super) fn stopwatch(&self) -> &Stopwatch {
        &self.1
    }

    /// Refuses to go on with a scene that could not be delivered.
    pub(super) fn check_takes_scenes(&self, user: User) -> Result<()> {
        if self.0.SendGameScene.is_none() {
            return Err(Error::argument("host.SendGameScene is null"));
        }
        if user.lookon && self.0.SendUserData.is_none() {
            return Err(Error::argument("host.SendUserData is null, so nobody can watch"));
        }
        Ok(())
    }

    fn client_kind(&self, chair: Chair) -> Result<ClientKind> {
        match call!(self.GetClientKind(chair.into())).unwrap_or(TS_CLIENT_STOCK) {
            TS_CLIENT_RENEWABLE if self.0.RenewScene.is_some() => Ok(ClientKind::Renewable),
            TS_CLIENT_STOCK | TS_CLIENT_RENEWABLE => Ok(ClientKind::Stock),
            TS_CLIENT_OBJECT => Ok(ClientKind::Object),
            other => Err(Error::argument(format!("chair {chair} has the unknown client {other}"))),
        }
    }

    fn write_settlement(&self, settlement: &Settlement) {
        let mut scores = [TsScore::default(); MAX_CHAIRS];
        for (score, line) in scores.iter_mut().zip(&settlement.lines) {
            *score = c_score(line);
        }
        let pointers = scores.each_ref().map(ptr::from_ref);
        let flag = |is_set: bool, bit: u32| if is_set { bit } else { 0 };
        let whole = TsSettlement {
            size: size_of::<TsSettlement>() as u32,
            sequence: settlement.sequence,
            round_id: settlement.round_id,
            revenue: scores.iter().map(|score| score.revenue).sum(),
            house: settlement.house,
            flags: flag(settlement.ending != Ending::Leaver, TS_SETTLEMENT_FINAL)
                | flag(!settlement.zero_sum, TS_SETTLEMENT_NOT_ZERO_SUM),
            score_count: settlement.lines.len() as u32,
            scores: pointers.as_ptr(),
            reserved: ptr::null(),
        };
        call!(self.WriteSettlement(&whole));
    }

    #[inline(never)]
    fn deliver_rare(&self, delivery: Delivery<'_>) {
        if matches!(delivery, Delivery::Record { .. } | Delivery::Settlement(_)) {
            self.stopwatch().start();
        }
        match delivery {
            Delivery::ToChair { .. } | Delivery::ToSpectators { .. } => self.deliver(delivery),
            Delivery::ToUser { user, sub, data } => {
                let sent =
                    call!(self.SendUserData(&c_user(user), sub, data.as_ptr(), data.len() as u32));
                if sent.is_none() && !user.lookon {
                    self.deliver(Delivery::ToChair { chair: user.chair, sub, data });
                }
            }
            Delivery::Scene { user, game_status, data } => {
                call!(self.SendGameScene(
                    &c_user(user),
                    game_status,
                    data.as_ptr(),
                    data.len() as u32
                ));
            }
            Delivery::Renewal { user, game_status, data } => {
                let length = data.len() as u32;
                call!(self.RenewScene(&c_user(user), game_status, data.as_ptr(), length));
            }
            Delivery::Text { user, text } => {
                let (user, line) = (user.map(c_user), c_line::<MAX_LINE_BYTES>(text));
                let user = user.as_ref().map_or(ptr::null(), ptr::from_ref);
                call!(self.SendGameMessage(user, line.as_ptr()));
            }
            Delivery::Log { level, text } => {
                let level = match level {
                    LogLevel::Info => TS_LOG_INFO,
                    LogLevel::Warning => TS_LOG_WARNING,
                    LogLevel::Error => TS_LOG_ERROR,
                };
                call!(self.Log(level, c_line::<MAX_LINE_BYTES>(text).as_ptr()));
            }
            Delivery::SetTimer { delay_ms, generation } => {
                call!(self.SetGameTimer(TIMER_ID, delay_ms, generation));
            }
            Delivery::KillTimer => {
                call!(self.KillGameTimer(TIMER_ID));
            }
            Delivery::GameStatus(game_status) => {
                call!(self.SetGameStatus(game_status));
            }
            Delivery::Record { terminated } => {
                call!(self.WriteRecord(terminated.as_ptr().cast(), terminated.len() as u32 - 1));
            }
            Delivery::Settlement(_) if self.0.WriteSettlement.is_none() => {}
            Delivery::Settlement(settlement) => self.write_settlement(settlement),
            Delivery::Score(line) => {
                call!(self.WriteUserScore(&c_score(line)));
            }
            Delivery::Conclude => {
                call!(self.ConcludeGame());
            }
        }
    }
}

impl Host for CHost {
    fn clock_ms(&self) -> u64 {
        call!(self.GetClockMs()).unwrap_or_default()
    }

    fn sitter(&self, chair: Chair) -> Result<Option<Sitter>> {
        let mut info = TsSeatInfo { size: size_of::<TsSeatInfo>() as u32, ..TsSeatInfo::default() };
        call!(self.GetSeatInfo(chair.into(), &mut info));
        match info.state {
            TS_SEAT_EMPTY => Ok(None),
            TS_SEAT_PLAYING | TS_SEAT_OFFLINE | TS_SEAT_WAITING => Ok(Some(Sitter {
                user_id: info.user_id,
                plays: info.state != TS_SEAT_WAITING,
                offline: info.state == TS_SEAT_OFFLINE,
                bot: (info.bot_level != TS_BOT_NONE).then(|| level(info.bot_level)).transpose()?,
                is_robot: info.is_robot != 0,
                balance: info.score,
                client: self.client_kind(chair)?,
            })),
            other => Err(Error::argument(format!("chair {chair} has the unknown state {other}"))),
        }
    }

    fn cell_score(&self) -> Option<i64> {
        call!(self.GetCellScore()).filter(|&cell_score| cell_score != 0)
    }

    fn revenue(&self, chair: Chair, win: i64) -> Option<i64> {
        call!(self.CalculateRevenue(chair.into(), win))
    }

    fn reaches_spectators(&self) -> bool {
        self.0.SendLookonData.is_some()
    }

    fn takes_records(&self) -> bool {
        self.0.WriteRecord.is_some()
    }

    fn deliver(&self, delivery: Delivery<'_>) {
        match delivery {
            Delivery::ToChair { chair, sub, data } => {
                call!(self.SendTableData(chair.into(), sub, data.as_ptr(), data.len() as u32));
            }
            Delivery::ToSpectators { sub, data } => {
                call!(self.SendLookonData(TS_CHAIR_ALL, sub, data.as_ptr(), data.len() as u32));
            }
            _ => self.deliver_rare(delivery),
        }
    }
}

fn c_user(user: User) -> TsUser {
    TsUser {
        size: size_of::<TsUser>() as u32,
        user_id: user.id,
        chair: user.chair.into(),
        lookon: user.lookon.into(),
    }
}

fn c_score(line: &ScoreLine) -> TsScore {
    TsScore {
        size: size_of::<TsScore>() as u32,
        user_id: line.user_id,
        score: line.seat.score,
        revenue: line.seat.revenue,
        chair: line.seat.chair.into(),
        // `ScoreKind` is numbered as the TS_SCORE_* constants are.
        kind: line.seat.kind as u16,
        play_seconds: line.play_seconds,
        is_robot: line.is_robot.into(),
        reserved: 0,
    }
}
