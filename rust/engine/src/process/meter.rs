//! What processes use, and what the machine has left.

use super::system;
use std::time::Duration;
use sysinfo::{MemoryRefreshKind, Pid, Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

#[derive(Debug, Clone, Copy, Default)]
pub struct Usage {
    pub cpu: Duration,
    /// Resident bytes.
    pub memory: u64,
    /// Bytes written to files.
    pub written: u64,
    /// It is on a core or waiting for one (or for the disk), rather than asleep. Only Linux tells;
    /// elsewhere this means that it has used CPU time since the meter's last reading.
    pub is_runnable: bool,
}

/// Reads what processes use. Cheap enough to call every 25 ms.
#[derive(Default)]
pub struct Meter {
    last_cpu: Duration,
}

impl Meter {
    /// `None` once it has exited. `is_runnable` is about its main thread.
    pub fn process(&mut self, pid: u32) -> Option<Usage> {
        self.sum(&[pid])
    }

    /// The sum over a process and its living descendants.
    pub fn tree(&mut self, pid: u32) -> Option<Usage> {
        self.sum(&system::tree(pid))
    }

    fn sum(&mut self, pids: &[u32]) -> Option<Usage> {
        let pids: Vec<_> = pids.iter().copied().map(Pid::from_u32).collect();
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_cpu().with_memory().with_disk_usage();
        // A `System` that was kept would hold on to every process that it had ever seen.
        let mut system = System::new().ok()?;
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&pids), true, wanted);
        let mut total = system.processes().values().filter_map(usage_of).reduce(|a, b| Usage {
            cpu: a.cpu + b.cpu,
            memory: a.memory + b.memory,
            written: a.written + b.written,
            is_runnable: a.is_runnable || b.is_runnable,
        })?;
        if !cfg!(target_os = "linux") {
            total.is_runnable = total.cpu != self.last_cpu;
        }
        self.last_cpu = total.cpu;
        Some(total)
    }
}

fn usage_of(process: &Process) -> Option<Usage> {
    // A keeper shares the pages of this process, which are not the command's.
    let is_keeper = cfg!(unix) && process.parent() == Some(Pid::from_u32(std::process::id()));
    match process.status() {
        ProcessStatus::Zombie | ProcessStatus::Dead => None,
        _ if is_keeper => Some(Usage::default()),
        status => Some(Usage {
            cpu: Duration::from_millis(process.accumulated_cpu_time()),
            memory: process.memory(),
            written: process.disk_usage().total_written_bytes,
            is_runnable: matches!(status, ProcessStatus::Run | ProcessStatus::UninterruptibleDiskSleep),
        }),
    }
}

/// `root` and its descendants, each once.
pub fn descend(root: u32, children_of: impl Fn(u32) -> Vec<u32>) -> Vec<u32> {
    let mut found = std::collections::BTreeSet::new();
    let mut pending = vec![root];
    while let Some(pid) = pending.pop() {
        if found.insert(pid) {
            pending.extend(children_of(pid));
        }
    }
    found.into_iter().collect()
}

/// For systems that name each process's parent, but not its children.
#[cfg(not(target_os = "linux"))]
pub fn tree_by_parents(root: u32) -> Vec<u32> {
    let Ok(mut system) = System::new() else { return vec![root] };
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, ProcessRefreshKind::nothing());
    descend(root, |parent| {
        let Some(parent) = system.process(Pid::from_u32(parent)) else { return Vec::new() };
        // On Windows an orphan keeps its parent's id, which a newer process may have by now.
        let is_child =
            |child: &&Process| child.parent() == Some(parent.pid()) && child.start_time() >= parent.start_time();
        system.processes().values().filter(is_child).map(|child| child.pid().as_u32()).collect()
    })
}

/// Bytes of memory that new processes could use now.
pub fn available_memory() -> u64 {
    let Ok(mut system) = System::new() else { return 0 };
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let left_in_container = system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    system.available_memory().min(left_in_container.unwrap_or(u64::MAX))
}
