//! The page, the presets and the adapters are embedded, and cargo would not notice a change to them.

fn main() {
    println!("cargo::rerun-if-changed=web");
    println!("cargo::rerun-if-changed=presets");
    println!("cargo::rerun-if-changed=include");
}
