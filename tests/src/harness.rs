//! Runs tests, and counts one that this machine cannot run as skipped, never as passed.

use libtest_mimic::{Arguments, Trial};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::LazyLock;

/// Holds every copy that a test makes.
static SCRATCH: LazyLock<PathBuf> = LazyLock::new(|| tempfile::tempdir().unwrap().keep());

pub(crate) fn scratch() -> &'static Path {
    &SCRATCH
}

pub struct Test {
    name: String,
    needs: Vec<Need>,
    body: Box<dyn FnOnce() + Send>,
}

/// Something that not every machine has.
pub enum Need {
    /// This folder of `$MUTINY_REAL`.
    Real(String),
    /// This program, on the PATH.
    Program(&'static str),
    Linux,
    Fork,
    Landlock,
    /// Mounts that only one command sees.
    Mounts,
}

/// A [`Test`] for each function, named after it and its module.
#[macro_export]
macro_rules! tests {
    ($($function:ident $(needs $need:expr)?),* $(,)?) => {{
        let module = module_path!().rsplit("::").next().unwrap();
        vec![$($crate::Test::new(format!("{module}::{}", stringify!($function)), $function)$(.needs([$need]))?),*]
    }};
}

impl Test {
    pub fn new(name: String, body: impl FnOnce() + Send + 'static) -> Self {
        Self { name, needs: Vec::new(), body: Box::new(body) }
    }

    pub fn needs(mut self, needs: impl IntoIterator<Item = Need>) -> Self {
        self.needs.extend(needs);
        self
    }

    fn into_trial(self) -> Trial {
        let lack = self.needs.iter().find_map(Need::lack);
        let name = lack.as_ref().map_or(self.name.clone(), |lack| format!("{} (skipped: {lack})", self.name));
        let body = || {
            (self.body)();
            Ok(())
        };
        Trial::test(name, body).with_ignored_flag(lack.is_some())
    }
}

impl Need {
    fn lack(&self) -> Option<String> {
        match self {
            Self::Real(name) => (!xtask::real::dir().join(name).is_dir()).then(|| format!("no $MUTINY_REAL/{name}")),
            Self::Program(name) => which::which(name).is_err().then(|| format!("no {name}")),
            Self::Linux => (!cfg!(target_os = "linux")).then(|| "not Linux".to_owned()),
            Self::Fork => {
                (!cfg!(all(target_os = "linux", target_arch = "x86_64"))).then(|| "not x86-64 Linux".to_owned())
            }
            Self::Mounts => {
                let tried = std::process::Command::new("unshare").args(["--map-root-user", "--mount", "true"]).output();
                (!tried.is_ok_and(|tried| tried.status.success())).then(|| "no user namespaces".to_owned())
            }
            Self::Landlock => (!has_landlock()).then(|| "no Landlock".to_owned()),
        }
    }
}

/// Asks the kernel and not the product, which could otherwise excuse itself.
#[cfg(target_os = "linux")]
fn has_landlock() -> bool {
    const ASK_FOR_VERSION: libc::c_uint = 1;
    // SAFETY: with this flag the call takes a null pointer, and changes nothing.
    unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, ASK_FOR_VERSION) > 0 }
}

#[cfg(not(target_os = "linux"))]
fn has_landlock() -> bool {
    false
}

/// The `main` of a test program.
pub fn run(tests: impl IntoIterator<Item = Test>) -> ExitCode {
    let conclusion = libtest_mimic::run(&Arguments::from_args(), tests.into_iter().map(Test::into_trial).collect());
    fs_err::remove_dir_all(scratch()).unwrap();
    conclusion.exit_code()
}
