//! The way from `cli.gd` into the command line.

use godot::classes::Os;
use godot::prelude::*;
use mutiny_cli::Invocation;
use mutiny_engine::Host;
use std::env;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const EXIT_PROBLEM: i32 = 2;

#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
struct MutinyCli;

#[godot_api]
impl MutinyCli {
    /// Carries out the process's command, and ends the process.
    #[func]
    fn main(&self, addon_dir: GString) {
        // Unwinding into Godot, or out of one thread of many, would leave the process waiting for ever.
        std::panic::set_hook(Box::new(|panic| {
            _ = writeln!(io::stderr(), "error: this is a bug in Mutiny; please report it\n{panic}");
            leave(EXIT_PROBLEM)
        }));
        // SAFETY: ignoring a signal installs no handler. A closed pipe then is an error that `write` returns.
        #[cfg(unix)]
        unsafe {
            libc::signal(libc::SIGPIPE, libc::SIG_IGN);
        }
        let godot = Os::singleton().get_executable_path().to_string().into();
        let host = Host { addon_dir: addon_dir.to_string().into(), godot, standby: Default::default() };
        let godot_dir = env::current_dir().expect("Godot has just entered this folder");
        // Godot's own copy of the arguments is trimmed, and has `%20` turned into spaces.
        let invocation = invocation(env::args_os(), &godot_dir, env::var_os("PWD").map(PathBuf::from));
        leave(mutiny_cli::main(host, invocation))
    }
}

/// `godot_dir` is the folder that `--path` took Godot to, and `shell_dir` the one that it left.
fn invocation(mut words: impl Iterator<Item = OsString>, godot_dir: &Path, shell_dir: Option<PathBuf>) -> Invocation {
    let for_godot = Vec::from_iter(words.by_ref().take_while(|word| word != "--" && word != "++"));
    let value_of = |flags: &[&str]| {
        for_godot.windows(2).find(|pair| flags.iter().any(|flag| pair[0] == **flag)).map(|pair| Path::new(&pair[1]))
    };
    // A program that is no shell may start Godot elsewhere, and pass on a stale `PWD`.
    let leads_here = |dir: &PathBuf| {
        let target = value_of(&["--path"]).and_then(|path| dir.join(path).canonicalize().ok());
        dir.is_absolute() && target.is_some() && target == godot_dir.canonicalize().ok()
    };
    let working_dir = shell_dir.filter(leads_here).unwrap_or_else(|| godot_dir.to_owned());
    // The script's path as typed, because the addon may be a link to a folder outside the project.
    let script = godot_dir.join(value_of(&["-s", "--script"]).unwrap_or(Path::new("")));
    let holder = script.ancestors().chain(working_dir.ancestors()).find(|dir| dir.join("project.godot").is_file());
    Invocation { arguments: words.collect(), default_project: holder.unwrap_or(&working_dir).to_owned(), working_dir }
}

/// Skips Godot's exit handlers, which flood stderr when the engine has not shut down.
fn leave(code: i32) -> ! {
    // SAFETY: `_exit` may be called at any time, and all output has been flushed.
    unsafe { libc::_exit(code) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn trusts_the_shells_folder_only_when_it_fits() {
        let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap();
        let demo = checkout.join("demo_project");
        let read = |line: &str, shell_dir: &Path| {
            invocation(line.split(' ').map(OsString::from), &demo, Some(shell_dir.to_owned()))
        };
        let line = "godot --path demo_project -s addons/mutiny/cli.gd -- list a%20b -- --path";
        let typed = read(line, checkout);
        assert_eq!(typed.arguments, ["list", "a%20b", "--", "--path"]);
        assert_eq!((typed.working_dir.as_path(), &typed.default_project), (checkout, &demo));
        assert_eq!(read(line, &checkout.join("rust")).working_dir, demo);
        assert_eq!(read("godot -s addons/mutiny/cli.gd -- list", checkout).working_dir, demo);
    }
}
