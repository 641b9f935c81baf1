//! The two hashes that `docs/fairness.md` specifies. Records depend on them never changing.

use super::Seed;
use crate::Chair;
use sha2::{Digest, Sha256};

impl Seed {
    /// What a table publishes before a round, and cannot go back on.
    pub fn commitment(&self, round_id: &[u8; 16]) -> [u8; 32] {
        let hash = Sha256::new_with_prefix("tablesink commitment 1");
        hash.chain_update(round_id).chain_update(self.0).finalize().into()
    }

    /// The seed of the deal, once seats have added `entropy`, which is in the order of chairs.
    pub fn mixed_with(self, entropy: impl IntoIterator<Item = (Chair, [u8; 16])>) -> Self {
        let mut entropy = entropy.into_iter().peekable();
        if entropy.peek().is_none() {
            return self;
        }
        let mut hash = Sha256::new_with_prefix("tablesink deal 1").chain_update(self.0);
        for (chair, bytes) in entropy {
            hash.update([chair.index() as u8]);
            hash.update(bytes);
        }
        Self(hash.finalize().into())
    }
}
