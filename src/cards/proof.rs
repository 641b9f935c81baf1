//! The two hashes that `docs/dealing.md` specifies. Records depend on them never changing.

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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hex::Hex;

    #[test]
    fn the_documented_vectors_hold() {
        let seed = Seed([1; 32]);
        let commitment = seed.commitment(&std::array::from_fn(|index| index as u8));
        assert_eq!(
            Hex(commitment).to_string(),
            "a98955db2c1c89cf8c740b9e9ddd2f40debba99997ed814c15ef15e743619d51"
        );
        let key = seed.mixed_with([(Chair::new(0), [0xAA; 16]), (Chair::new(2), [0xBB; 16])]);
        assert_eq!(
            Hex(key.0).to_string(),
            "0a18185aa2945ab6b052578639191cd25e151a7df2fc24da84b9e3dc0f991825"
        );
        assert!(seed.mixed_with([]) == seed);
    }
}
