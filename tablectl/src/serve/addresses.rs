//! Where a visitor comes from, and how much of the server one address may hold.

use axum::http::HeaderMap;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// An IPv4 address, or the /64 of an IPv6 one, since one household has all of that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address(IpAddr);

impl From<IpAddr> for Address {
    fn from(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(it) => Ipv6Addr::from_bits(it.to_bits() >> 64 << 64).into(),
            v4 => v4,
        })
    }
}

pub fn is_among(proxies: &[IpAddr], address: IpAddr) -> bool {
    proxies.iter().any(|proxy| proxy.to_canonical() == address.to_canonical())
}

impl Address {
    /// Each trusted proxy vouches for the entry that it added. What stands before is the visitor's own word.
    pub fn of_request(peer: IpAddr, headers: &HeaderMap, proxies: &[IpAddr]) -> Self {
        let lines = headers.get_all("x-forwarded-for").iter();
        let entries = lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b','));
        let mut hops = entries.rev().map(|entry| {
            let entry = str::from_utf8(entry).ok()?.trim();
            // IIS adds the port.
            entry.parse().ok().or_else(|| Some(entry.parse::<std::net::SocketAddr>().ok()?.ip()))
        });
        let mut address = peer;
        while is_among(proxies, address)
            && let Some(Some(hop)) = hops.next()
        {
            address = hop;
        }
        address.into()
    }
}

/// Connections, of which the server has a number in all and a number for each address.
pub struct Places {
    in_all: usize,
    for_each: usize,
    taken: Mutex<Taken>,
}

#[derive(Default)]
struct Taken {
    in_all: usize,
    by: HashMap<Address, usize>,
}

pub enum Full {
    Server,
    Address,
}

/// It is given back when dropped.
pub struct Place(Arc<Places>, Option<Address>);

impl Places {
    pub fn new(in_all: usize, for_each: usize) -> Arc<Self> {
        Arc::new(Self { in_all, for_each, taken: Mutex::default() })
    }

    fn taken(&self) -> MutexGuard<'_, Taken> {
        self.taken.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Without an address, only the number in all holds.
    pub fn take(self: &Arc<Self>, address: Option<Address>) -> Result<Place, Full> {
        let mut taken = self.taken();
        if address.and_then(|it| taken.by.get(&it)).is_some_and(|&held| held >= self.for_each) {
            return Err(Full::Address);
        } else if taken.in_all >= self.in_all {
            return Err(Full::Server);
        }
        taken.in_all += 1;
        if let Some(address) = address {
            *taken.by.entry(address).or_default() += 1;
        }
        Ok(Place(Arc::clone(self), address))
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut taken = self.0.taken();
        taken.in_all -= 1;
        match self.1.map(|address| taken.by.entry(address)) {
            Some(Entry::Occupied(mut held)) if *held.get() > 1 => *held.get_mut() -= 1,
            Some(Entry::Occupied(held)) => drop(held.remove()),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn address(text: &str) -> Address {
        text.parse::<IpAddr>().unwrap().into()
    }

    #[test]
    fn a_household_is_one_address() {
        assert_eq!(address("2001:db8:0:1::7"), address("2001:db8:0:1:ffff::"));
        assert_ne!(address("2001:db8:0:1::7"), address("2001:db8:0:2::7"));
        assert_eq!(address("::ffff:192.0.2.1"), address("192.0.2.1"));
        assert_ne!(address("::ffff:192.0.2.1"), address("::ffff:192.0.2.2"));
    }

    #[test]
    fn only_a_trusted_proxy_names_the_visitor() {
        let proxies = ["127.0.0.1".parse().unwrap(), "192.0.2.9".parse().unwrap()];
        for (peer, lines, visitor) in [
            ("192.0.2.1", &["192.0.2.2"][..], "192.0.2.1"),
            ("127.0.0.1", &[], "127.0.0.1"),
            ("127.0.0.1", &["192.0.2.2, unknown"], "127.0.0.1"),
            ("127.0.0.1", &["192.0.2.2, 192.0.2.3"], "192.0.2.3"),
            ("127.0.0.1", &["192.0.2.2", "192.0.2.3:5000, 192.0.2.9"], "192.0.2.3"),
            ("::ffff:127.0.0.1", &["[2001:db8::1]:5000"], "2001:db8::1"),
        ] {
            let mut headers = HeaderMap::new();
            for line in lines {
                headers.append("x-forwarded-for", line.parse().unwrap());
            }
            let found = Address::of_request(peer.parse().unwrap(), &headers, &proxies);
            assert_eq!(found, address(visitor), "{peer} {lines:?}");
        }
    }
}
