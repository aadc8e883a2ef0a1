//! Gets the HTML report's viewer, which `src/html` embeds.

#[path = "viewer/npm.rs"]
mod npm;

use std::path::Path;

fn main() {
    println!("cargo::rerun-if-changed=viewer");
    let out_dir = std::env::var_os("OUT_DIR").expect("cargo sets it");
    if let Err(error) = npm::install(Path::new("viewer"), Path::new(&out_dir), &["--omit=dev"]) {
        let message = format!("the HTML report's viewer is an npm package: {error}");
        message.lines().for_each(|line| println!("cargo::error={line}"));
    }
}
