use super::*;
use std::io::{BufRead, BufReader, Read};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use tempfile::tempdir;

const PATIENCE: Duration = Duration::from_secs(60);

fn shell(writable: &Path, line: &str) -> Command {
    let command = |program: &str| {
        let mut inner = std::process::Command::new(program);
        inner.current_dir(writable);
        Command { inner, writable: writable.to_owned(), max_memory: 1 << 30, max_file_size: 1 << 20 }
    };
    shell_command(command, line)
}

fn finish(command: Command) -> (ExitStatus, String) {
    let (mut child, mut pipe) = command.spawn().unwrap();
    let mut output = String::new();
    pipe.read_to_string(&mut output).unwrap();
    (child.wait_for(PATIENCE).unwrap().unwrap(), output)
}

/// The first `count` lines of the output that are process ids.
fn printed_pids(output: impl Read, count: usize) -> Vec<u32> {
    BufReader::new(output).lines().filter_map(|line| line.unwrap().parse().ok()).take(count).collect()
}

#[test]
fn gives_the_output_and_the_status() {
    let dir = tempdir().unwrap();
    let (status, output) = finish(shell(dir.path(), "echo out; echo err >&2; cat; exit 7"));
    assert_eq!((status.code(), output.as_str()), (Some(7), "out\nerr\n"));
    assert_eq!(finish(shell(dir.path(), "kill -SEGV $$")).0.signal(), Some(libc::SIGSEGV));
}

#[test]
fn names_a_program_that_is_missing() {
    let dir = tempdir().unwrap();
    let command = Command { inner: std::process::Command::new("./no-such-godot"), ..shell(dir.path(), "") };
    let error = command.spawn().err().unwrap();
    assert_eq!(error.kind(), io::ErrorKind::NotFound);
    assert!(error.to_string().contains("no-such-godot"));
}

#[test]
fn kill_ends_a_running_command() {
    let dir = tempdir().unwrap();
    let (mut child, output) = shell(dir.path(), "echo $$; exec sleep 600").spawn().unwrap();
    assert_eq!(child.wait_for(Duration::from_millis(10)).unwrap(), None);
    kill(printed_pids(output, 1)[0]);
    let status = child.wait_for(PATIENCE).unwrap();
    assert_eq!(status.unwrap().signal(), Some(libc::SIGKILL));
    assert_eq!(child.wait_for(Duration::ZERO).unwrap(), status);
}

#[test]
fn files_cannot_outgrow_the_cap() {
    let dir = tempdir().unwrap();
    assert_eq!(finish(shell(dir.path(), "exec yes > big")).0.signal(), Some(libc::SIGXFSZ));
    assert_eq!(dir.path().join("big").metadata().unwrap().len(), 1 << 20);
}

#[test]
fn a_keeper_holds_none_of_our_files_open() {
    let dir = tempdir().unwrap();
    let (mut reader, writer) = io::pipe().unwrap();
    let _running = shell(dir.path(), "sleep 600").spawn().unwrap();
    drop(writer);
    assert_eq!(reader.read(&mut [0]).unwrap(), 0);
}

#[test]
fn some_memory_is_available() {
    assert!(available_memory() > 0);
}

#[cfg(target_os = "linux")]
mod on_linux {
    use super::*;
    use std::time::Instant;

    /// Prints three ids: an orphan in its own session, a child of that orphan, and the shell.
    const ESCAPEES: &str = "(setsid sh -c 'setsid sleep 600 & echo $!; echo $$; wait' &); echo $$; exec sleep 600";

    fn exists(pid: &u32) -> bool {
        Path::new(&format!("/proc/{pid}")).exists()
    }

    fn eventually(mut holds: impl FnMut() -> bool) -> bool {
        let start = Instant::now();
        while start.elapsed() < PATIENCE {
            if holds() {
                return true;
            }
            std::thread::sleep(Duration::from_millis(5));
        }
        false
    }

    #[test]
    fn descendants_in_other_sessions_die_on_drop() {
        let dir = tempdir().unwrap();
        let (child, output) = shell(dir.path(), ESCAPEES).spawn().unwrap();
        let pids = printed_pids(output, 3);
        assert_eq!(pids.iter().filter(|pid| exists(pid)).count(), 3);
        drop(child);
        assert!(!pids.iter().any(exists));
    }

    #[test]
    fn descendants_die_when_the_command_exits() {
        let dir = tempdir().unwrap();
        let (status, output) = finish(shell(dir.path(), "setsid sleep 600 & echo $!"));
        assert!(status.success());
        assert!(!exists(&output.trim().parse().unwrap()));
    }

    #[test]
    fn orphans_are_reaped_while_the_command_runs() {
        let dir = tempdir().unwrap();
        let (mut child, output) = shell(dir.path(), "(true & echo $!); sleep 600").spawn().unwrap();
        let orphan = printed_pids(output, 1)[0];
        assert!(eventually(|| !exists(&orphan)));
        assert_eq!(child.wait_for(Duration::ZERO).unwrap(), None);
    }

    /// Runs itself again, as the parent that gets killed.
    #[test]
    fn descendants_die_when_this_process_is_killed() {
        const PARENTS_DIR: &str = "MUTINY_TEST_PARENTS_DIR";
        if let Some(dir) = std::env::var_os(PARENTS_DIR) {
            let (_child, mut output) = shell(dir.as_ref(), &format!("echo; {ESCAPEES}")).spawn().unwrap();
            io::copy(&mut output, &mut io::stdout()).unwrap();
            return;
        }
        let dir = tempdir().unwrap();
        let mut parent = std::process::Command::new(std::env::current_exe().unwrap());
        parent.arg("descendants_die_when_this_process_is_killed").env(PARENTS_DIR, dir.path());
        let mut parent = parent.stdout(Stdio::piped()).spawn().unwrap();
        let pids = printed_pids(parent.stdout.as_mut().unwrap(), 3);
        assert_eq!(pids.iter().filter(|pid| exists(pid)).count(), 3);
        parent.kill().unwrap();
        parent.wait().unwrap();
        assert!(eventually(|| !pids.iter().any(exists)));
    }

    #[test]
    fn a_decoy_outside_the_writable_folder_stays_intact() {
        if !linux::has_landlock() {
            let skipped = b"skipped a_decoy_outside_the_writable_folder_stays_intact: this kernel has no Landlock\n";
            return io::Write::write_all(&mut io::stderr(), skipped).unwrap();
        }
        let dir = tempdir().unwrap();
        let (inside, decoy) = (dir.path().join("inside"), dir.path().join("decoy"));
        fs_err::create_dir(&inside).unwrap();
        fs_err::write(&decoy, "precious").unwrap();
        let line = "echo x > ../decoy; echo x >> ../decoy; ln -s ../decoy soft; echo x > soft; ln ../decoy hard; \
                    echo x > hard; mv ../decoy .; rm ../decoy; mkdir ../new; echo x > /dev/null && echo mine > own";
        assert!(finish(shell(&inside, line)).0.success());
        assert_eq!(fs_err::read_to_string(&decoy).unwrap(), "precious");
        assert_eq!(fs_err::read_dir(dir.path()).unwrap().count(), 2);
        assert_eq!(fs_err::read_to_string(inside.join("own")).unwrap(), "mine\n");
    }

    #[test]
    fn memory_cannot_outgrow_the_cap() {
        let dir = tempdir().unwrap();
        let allocate = || shell(dir.path(), "dd if=/dev/zero of=/dev/null bs=64M count=1");
        assert!(finish(allocate()).0.success());
        assert!(!finish(Command { max_memory: 32 << 20, ..allocate() }).0.success());
    }

    #[test]
    fn the_meter_tells_work_from_sleep() {
        let dir = tempdir().unwrap();
        let line = "(while :; do :; done) & echo $$; exec sleep 600";
        let (child, output) = shell(dir.path(), line).spawn().unwrap();
        let sleeper = printed_pids(output, 1)[0];
        let mut meter = Meter::default();
        assert!(eventually(|| meter.tree(child.id()).unwrap().cpu > Duration::from_millis(30)));
        assert!(meter.tree(child.id()).unwrap().is_runnable);
        assert!(eventually(|| meter.process(sleeper).is_some_and(|usage| !usage.is_runnable && usage.memory > 0)));
        assert_eq!(meter.process(child.id()).unwrap().memory, 0, "a keeper's pages are ours");
        drop(child);
        assert!(meter.process(sleeper).is_none());
    }
}
