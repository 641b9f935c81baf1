//! An amount in the frame's own units, exactly.

use anyhow::{Result, ensure};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use std::fmt;

const PARTS: i128 = 1_000_000;

/// In millionths, so that rooms with and without decimals add up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Points(i128);

impl Points {
    /// What one of a room's stored units is worth.
    pub fn unit(scale: u32) -> Result<Self> {
        ensure!((PARTS as u32).is_multiple_of(scale), "its scale {scale} does not divide {PARTS}");
        Ok(Self((PARTS as u32 / scale).into()))
    }

    pub fn times(self, count: i64) -> Self {
        Self(self.0 * i128::from(count))
    }

    pub fn to_f64(self) -> f64 {
        self.0 as f64 / PARTS as f64
    }

    /// With a plus for a gain.
    pub fn signed(self) -> String {
        if self.0 > 0 { format!("+{self}") } else { self.to_string() }
    }
}

impl std::ops::AddAssign for Points {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl fmt::Display for Points {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sign, size) = (if self.0 < 0 { "-" } else { "" }, self.0.abs());
        match (size / PARTS, size % PARTS) {
            (whole, 0) => write!(out, "{sign}{whole}"),
            (whole, part) => {
                write!(out, "{sign}{whole}.{}", format!("{part:06}").trim_end_matches('0'))
            }
        }
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RawValue::from_string(self.to_string())
            .map_err(serde::ser::Error::custom)?
            .serialize(serializer)
    }
}

#[test]
fn hundredths_and_whole_points_add_up_exactly() {
    let mut sum = Points::unit(100).unwrap().times(-5);
    assert_eq!(sum.to_string(), "-0.05");
    sum += Points::unit(1).unwrap().times(i64::MAX);
    assert_eq!(serde_json::to_string(&sum).unwrap(), "9223372036854775806.95");
    assert!(Points::unit(0).is_err() && Points::unit(7).is_err());
}
