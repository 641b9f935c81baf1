//! The page and the presets are embedded, and cargo would not notice a change to them.

fn main() {
    println!("cargo::rerun-if-changed=web");
    println!("cargo::rerun-if-changed=presets");
}
